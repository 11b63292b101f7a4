import * as z from 'zod';
import { BatonError } from '../../domain/errors.ts';
import type { EntryKind, Writer } from '../../domain/journal.ts';
import { type LogLine, toLogLine } from '../../domain/log/lines.ts';
import { Query } from '../../domain/log/query.ts';
import { shortId } from '../../domain/session.ts';
import { parseInput } from '../input.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { appendEntries, THE_USER } from '../tasks/journal.ts';
import { activeTaskId, requireOpenTask, requireTask } from '../tasks/read.ts';
import type { TaskUpdate } from '../tasks/update.ts';
import { requireLogs } from './native.ts';
import { findSubject, type Subject } from './outside.ts';
import { describeGone, describeUnrecognised, taskSources } from './sources.ts';

const MAX_HITS = 1000;
/** When no line holds every word, those with at least this part of them are shown. */
const PARTIAL_COVERAGE = 0.5;

export const searchHistoryInput = z.object({
  query: z.string().trim().min(1, 'is empty').max(500, 'is longer than 500 characters'),
  taskId: z.int().optional(),
  limit: z.int().min(1).optional(),
});

export interface Hit extends LogLine {
  /** The conversation and the place in its log. */
  id: string;
  provider: string;
  nativeId: string;
  /** Counted within its conversation. */
  turn: number;
}

export interface SearchResult {
  hits: Hit[];
  /** How many lines matched, shown or not. */
  total: number;
  /** No line holds all of the words. */
  partial: boolean;
  /** A sentence for each log that could not be searched. */
  problems: string[];
}

/** The best so far, in bounded memory however many lines match. */
class Best {
  total = 0;
  #byText = new Map<string, { hit: Hit; worth: number }>();

  constructor(readonly limit: number) {}

  add(hit: Hit, worth: number): void {
    this.total++;
    // Among equals the later wins, and a repeated line shows once.
    this.#byText.set(hit.text, { hit, worth: worth + this.total / 1e9 });
    if (this.#byText.size > 2 * this.limit) this.#byText = new Map(this.#top().map((kept) => [kept.hit.text, kept]));
  }

  get hits(): Hit[] {
    return this.#top().map(({ hit }) => hit);
  }

  #top(): { hit: Hit; worth: number }[] {
    return [...this.#byText.values()].sort((a, b) => b.worth - a.worth).slice(0, this.limit);
  }
}

/** Searches all that the task's conversations hold, straight from their logs. */
export async function searchHistory(
  project: Project,
  input: z.input<typeof searchHistoryInput>,
  signal?: AbortSignal,
): Promise<SearchResult> {
  const { query: words, taskId, limit = MAX_HITS } = parseInput(searchHistoryInput, input);
  const settings = await loadSettings(project.location.root);
  requireLogs(settings);
  const { task, adoption }: Subject =
    taskId === undefined ? await findSubject(project, settings, {}) : { task: requireTask(project, taskId) };
  const query = new Query(words);
  const whole = new Best(Math.min(limit, MAX_HITS));
  const partial = new Best(whole.limit);
  const matches = (text: string): boolean => query.coverage(text) >= (whole.total > 0 ? 1 : PARTIAL_COVERAGE);
  const problems: string[] = [];

  for (const source of taskSources(project, task.id, settings, adoption?.conversation)) {
    const { provider, nativeId, logPath } = source;
    if (logPath === undefined) {
      problems.push(describeGone(source));
      continue;
    }
    let turn = 0;
    const { unrecognised } = await provider.readLog(logPath, (event) => {
      signal?.throwIfAborted();
      if (event.type === 'user') turn++;
      const line = toLogLine(event, matches);
      // Matched again once masked, so that a search cannot be used to guess a secret.
      if (!line || !matches(line.text)) return;
      const text = query.excerpt(line.text);
      const hit = {
        id: `${shortId(nativeId)}@${event.offset}`,
        provider: provider.name,
        nativeId,
        turn,
        ...line,
        text,
      };
      (query.coverage(line.text) === 1 ? whole : partial).add(hit, query.worth(line.role, text));
    });
    if (unrecognised) problems.push(describeUnrecognised(source));
  }
  const { hits, total } = whole.total > 0 ? whole : partial;
  return { hits, total, partial: whole.total === 0 && total > 0, problems };
}

export const PIN_KINDS = [
  'constraint',
  'requirement',
  'decision',
  'rejected',
  'issue',
  'step',
  'note',
] as const satisfies EntryKind[];
export type PinKind = (typeof PIN_KINDS)[number];

export function defaultPinKind({ role }: Hit): PinKind {
  return role === 'user' ? 'constraint' : 'note';
}

/** Copies a hit into the journal, where it outlives the log. It stays the word of whoever said it. */
export function pinHit(project: Project, hit: Hit, options: { kind?: PinKind; taskId?: number } = {}): TaskUpdate {
  if ((options.taskId ?? activeTaskId(project)) === undefined) {
    const hint = `\`baton session adopt ${shortId(hit.nativeId)}\` makes one from this conversation.`;
    throw new BatonError('no_task', 'There is no task to pin it to yet.', hint);
  }
  const { id } = requireOpenTask(project, options.taskId);
  const writer: Writer = hit.role === 'user' ? THE_USER : { author: hit.provider, sessionId: null };
  const draft = { kind: options.kind ?? defaultPinKind(hit), text: hit.text };
  return { id, entries: project.write((db) => appendEntries(db, id, [draft], writer)) };
}
