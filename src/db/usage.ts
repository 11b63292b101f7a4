import type { Database } from './connection.ts';

/** One conversation's use on one day. */
export interface UsageRow {
  taskId: number;
  provider: string;
  day: string;
  input: number;
  cachedInput: number;
  output: number;
  cost: number | null;
}

/** The state of the log when it was last counted. */
export function selectUsageStamp(db: Database, nativeId: string): string | undefined {
  return db.prepare<[string], string>('SELECT stamp FROM usage WHERE native_id = ? LIMIT 1').pluck().get(nativeId);
}

export function replaceUsage(db: Database, nativeId: string, stamp: string, rows: readonly UsageRow[]): void {
  db.prepare('DELETE FROM usage WHERE native_id = ?').run(nativeId);
  const insert = db.prepare(
    `INSERT INTO usage (native_id, day, task_id, provider, input, cached_input, output, cost, stamp)
     VALUES (@nativeId, @day, @taskId, @provider, round(@input), round(@cachedInput), round(@output), @cost, @stamp)`,
  );
  for (const row of rows) insert.run({ ...row, nativeId, stamp });
}

/** Oldest first. */
export function selectUsage(db: Database, since: string, taskId: number | null): UsageRow[] {
  return db
    .prepare<[object], UsageRow>(
      `SELECT task_id AS taskId, provider, day, input, cached_input AS cachedInput, output, cost FROM usage
       WHERE day >= @since AND (@taskId IS NULL OR task_id = @taskId) ORDER BY day`,
    )
    .all({ since, taskId });
}
