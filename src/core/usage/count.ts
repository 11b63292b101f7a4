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
  let last: UsageRow | undefined;
  const fallback = statSync(splitLogPath(logPath).file).mtimeMs;
  await provider.readLog(logPath, (event) => {
    if (event.type !== 'tokens') return;
    const day = dayOf(event.at ?? fallback);
    last = days.get(day) ?? { taskId, provider: provider.name, day, input: 0, cachedInput: 0, output: 0, cost: null };
    days.set(day, last);
    last.input += event.input;
    last.cachedInput += event.cachedInput;
    last.output += event.output;
    if (event.cost) last.cost = (last.cost ?? 0) + event.cost;
  });
  // A total for the whole conversation cannot be split by day, which is why days show no cost.
  const total = await provider.readCost?.(logPath);
  if (last && total) last.cost = total;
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
