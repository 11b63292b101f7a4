import { setImmediate as tick } from 'node:timers/promises';
import { selectConversationTaskIds } from '../../db/conversations.ts';
import { selectTask } from '../../db/tasks.ts';
import { selectUsage, type UsageRow } from '../../db/usage.ts';
import { asBatonError } from '../../domain/errors.ts';
import { taskSources } from '../conversations/sources.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { requireTask } from '../tasks/read.ts';
import { countUsage, dayOf } from './count.ts';

export interface Amount {
  input: number;
  cachedInput: number;
  output: number;
  total: number;
  /** US dollars, as far as providers reported any; null where none did. */
  cost: number | null;
}

export interface Usage {
  total: Amount;
  /** The largest first. */
  tasks: (Amount & { id: number; title: string })[];
  providers: (Amount & { provider: string })[];
  /** Oldest first, and only days with any use. */
  days: (Omit<Amount, 'cost'> & { day: string })[];
  problems: string[];
}

const DAY_MS = 24 * 60 * 60 * 1000;

function sum(rows: readonly UsageRow[]): Amount {
  const of = (field: 'input' | 'cachedInput' | 'output' | 'cost'): number =>
    rows.reduce((total, row) => total + (row[field] ?? 0), 0);
  const tokens = { input: of('input'), cachedInput: of('cachedInput'), output: of('output') };
  return { ...tokens, total: tokens.input + tokens.cachedInput + tokens.output, cost: of('cost') || null };
}

function sumBy<Key extends 'taskId' | 'provider' | 'day'>(
  rows: readonly UsageRow[],
  key: Key,
): [UsageRow[Key], Amount][] {
  const groups = new Map<UsageRow[Key], UsageRow[]>();
  for (const row of rows) groups.get(row[key])?.push(row) ?? groups.set(row[key], [row]);
  return [...groups].map(([value, group]) => [value, sum(group)]);
}

/** The tokens of the project's tasks. Logs that have grown are counted first. */
export async function readUsage(
  project: Project,
  options: { days?: number; taskId?: number; signal?: AbortSignal } = {},
): Promise<Usage> {
  const settings = await loadSettings(project.location.root);
  const taskIds =
    options.taskId === undefined ? selectConversationTaskIds(project.db) : [requireTask(project, options.taskId).id];
  const problems: string[] = [];
  for (const taskId of settings.readLogs ? taskIds : []) {
    for (const source of taskSources(project, taskId, settings)) {
      // Logs that have not grown are passed over without any wait, and many of them would hold up keys.
      await tick(undefined, { signal: options.signal });
      await countUsage(project, taskId, source).catch((error) => {
        problems.push(`Conversation ${source.nativeId} was not counted: ${asBatonError(error).message}`);
      });
    }
  }
  const since = options.days === undefined ? '' : dayOf(Math.max(0, Date.now() - (options.days - 1) * DAY_MS));
  const rows = selectUsage(project.db, since, options.taskId ?? null);
  const largestFirst = (one: Amount, other: Amount): number => other.total - one.total;
  return {
    total: sum(rows),
    tasks: sumBy(rows, 'taskId')
      .map(([id, amount]) => ({ id, title: selectTask(project.db, id)?.title ?? '', ...amount }))
      .sort(largestFirst),
    providers: sumBy(rows, 'provider')
      .map(([provider, amount]) => ({ provider, ...amount }))
      .sort(largestFirst),
    days: sumBy(rows, 'day').map(([day, { cost: _cost, ...amount }]) => ({ day, ...amount })),
    problems,
  };
}
