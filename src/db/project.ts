import type { Database } from './connection.ts';

export function selectProjectName(db: Database): string | undefined {
  return db.prepare<[], string>('SELECT name FROM project').pluck().get();
}

export function saveProjectName(db: Database, name: string): void {
  db.prepare('INSERT OR REPLACE INTO project (id, name) VALUES (1, ?)').run(name);
}
