import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { LogName } from '../log/discover.ts';

/**
 * One file of a conversation. A rewind starts another, named `<conversation>_<rollout>`, and leaves the first as it is.
 */
export interface Rollout extends LogName {
  rolloutId: string;
  /** Sorts a conversation's files by age. Later ids begin with their time, which no change of time zone upsets. */
  order: string;
}

const NAME = /^rollout-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-([a-z\d][a-z\d-]*)(?:_([a-z\d-]+))?\.jsonl(?:\.zst)?$/i;
const FOLDERS = /^(.*)\/(?:sessions\/(\d{4})\/(\d\d)\/\d\d|archived_sessions)$/;

export function asRollout(logPath: string, name: string = basename(logPath)): Rollout | undefined {
  const [, nativeId, rolloutId] = NAME.exec(name) ?? [];
  return nativeId ? { nativeId, logPath, rolloutId: rolloutId ?? nativeId, order: rolloutId ?? '' } : undefined;
}

/** Every rollout below a folder, leaving out dated folders that sort before `from`. */
export function listRollouts(folder: string, from = ''): Rollout[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder).flatMap((name) => {
    const path = `${folder}/${name}`;
    if (!/^\d{2,4}$/.test(name)) return asRollout(path, name) ?? [];
    return path < from.slice(0, path.length) ? [] : listRollouts(path, from);
  });
}

/** The rollouts that Codex keeps along with this one: all, or those begun in its month or later. */
export function rolloutsBeside(logPath: string, which: 'all' | 'later'): Rollout[] {
  const folder = dirname(logPath);
  const [, home, year, month] = FOLDERS.exec(folder) ?? [];
  if (home === undefined) return readdirSync(folder).flatMap((name) => asRollout(`${folder}/${name}`, name) ?? []);
  const from = which === 'later' && year ? `${home}/sessions/${year}/${month}` : '';
  const archived = which === 'later' && year ? [] : listRollouts(`${home}/archived_sessions`);
  return [...listRollouts(`${home}/sessions`, from), ...archived];
}

/** The current file of each conversation. While one is being compressed, the plain one is listed first and wins. */
export function currentRollouts(rollouts: Rollout[]): Rollout[] {
  const current = new Map<string, Rollout>();
  for (const rollout of rollouts) {
    const other = current.get(rollout.nativeId);
    if (!other || rollout.order > other.order) current.set(rollout.nativeId, rollout);
  }
  return [...current.values()];
}
