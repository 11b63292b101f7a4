import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Todo } from '../../domain/log/events.ts';
import { asTodos } from '../log/todos.ts';

const SELECT = `SELECT title, CASE status WHEN 'done' THEN 'completed' ELSE status END AS status FROM todos ORDER BY rowid`;

/** The list as it stands now, from the conversation's own database. The log has only the SQL that made it. */
export function readTodos(logPath: string): Todo[] | undefined {
  let db: Sqlite.Database | undefined;
  try {
    db = new Sqlite(join(dirname(logPath), 'session.db'), { readonly: true, timeout: 250 });
    return asTodos(db.prepare(SELECT).all(), 'title');
  } catch {
    // The agent can drop or change the table. The rest of the log is still worth reading.
    return undefined;
  } finally {
    db?.close();
  }
}
