import type { Snapshot } from '../domain/checkpoint.ts';
import type { Database } from './connection.ts';

/** Oldest first. */
export function selectCheckpointTrees(db: Database): { id: number; tree: string }[] {
  return db.prepare<[], { id: number; tree: string }>('SELECT id, tree FROM checkpoints ORDER BY id').all();
}

/** Only a repair changes what a checkpoint holds. */
export function replaceSnapshot(db: Database, id: number, { tree, skipped }: Pick<Snapshot, 'tree' | 'skipped'>): void {
  db.prepare('UPDATE checkpoints SET tree = ?, skipped = ? WHERE id = ?').run(tree, JSON.stringify(skipped), id);
}

export function deleteLostCheckpoint(db: Database, id: number): void {
  db.prepare('DELETE FROM checkpoints WHERE id = ?').run(id);
}
