import { statSync } from 'node:fs';
import { replaceUsage, selectUsageStamp, type UsageRow } from '../../db/usage.ts';
import { splitLogPath } from '../../providers/log/location.ts';
import type { Settings } from '../../system/settings.ts';
import { type Source, sourceOf } from '../conversations/sources.ts';
import { logStamp } from '../limits/watch.ts';
import type { Project } from '../project/project.ts';
import type { SessionDetail } from '../sessions/read.ts';

/** The user's own calendar day. */
export function dayOf(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A range of days must not be charged for the days before it. The shares are rough, so single days show no cost. */
function spreadCost(total: number, rows: UsageRow[]): void {
  const tokensOf = ({ input, cachedInput, output }: UsageRow): number => input + cachedInput + output;
  const tokens = rows.reduce((sum, row) => sum + tokensOf(row), 0);
  if (tokens > 0) for (const row of rows) row.cost = (total * tokensOf(row)) / tokens;
}

/** Brings a conversation's counts up to date with its log. They are kept, since the provider will delete the log. */
export async function countUsage(
  project: Project,
  taskId: number,
  { provider, nativeId, logPath }: Source,
): Promise<void> {
  if (logPath === undefined) return;
  const stamp = logStamp(logPath);
  if (selectUsageStamp(project.db, nativeId) === stamp) return;
  const days = new Map<string, UsageRow>();
  const fallback = statSync(splitLogPath(logPath).file).mtimeMs;
  await provider.readLog(logPath, (event) => {
    if (event.type !== 'tokens') return;
    const day = dayOf(event.at ?? fallback);
    const row = days.get(day) ?? {
      taskId,
      provider: provider.name,
      day,
      input: 0,
      cachedInput: 0,
      output: 0,
      cost: null,
    };
    days.set(day, row);
    row.input += event.input;
    row.cachedInput += event.cachedInput;
    row.output += event.output;
    if (event.cost) row.cost = (row.cost ?? 0) + event.cost;
  });
  const total = await provider.readCost?.(logPath);
  if (total) spreadCost(total, [...days.values()]);
  project.write((db) => replaceUsage(db, nativeId, stamp, [...days.values()]));
}

/** Larger logs wait until someone asks, so that coming back from a provider stays quick. */
const COUNTED_AT_EXIT_BYTES = 20e6;

export async function countSessionUsage(project: Project, session: SessionDetail, settings: Settings): Promise<void> {
  for (const conversation of settings.readLogs ? session.conversations : []) {
    const source = sourceOf({ ...conversation, provider: session.provider }, settings);
    if (!source.logPath || statSync(splitLogPath(source.logPath).file).size > COUNTED_AT_EXIT_BYTES) continue;
    // `baton usage` tries again, and says why it cannot.
    await countUsage(project, session.taskId, source).catch(() => {});
  }
}
