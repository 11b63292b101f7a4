import { BLANK, type Line, span, spread } from '../../components/line.ts';
import type { Size } from '../../components/panel.tsx';
import { clamp } from '../../components/scroll.ts';
import { wrap } from '../../components/wrap.ts';
import type { Moment } from '../../src/core/project/history.ts';
import type { TaskDetail } from '../../src/core/tasks/read.ts';
import { type Entry, USER } from '../../src/domain/journal.ts';
import { count } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';
import { entryLine, entryMark, entryStart, progressLines, steps } from './entries.ts';
import { changeLine, clockTime, dayName, field, muted } from './labels.ts';
import { laneLines } from './lanes.ts';
import { momentLine } from './moments.ts';
import { providerLine } from './provider-line.ts';

/** As many of the items as fit, and a count of the rest. */
function some<Item>(items: readonly Item[], rows: number, line: (item: Item) => Line): Line[] {
  if (items.length <= rows) return items.map(line);
  if (rows < 2) return items.slice(0, Math.max(0, rows)).map(line);
  return [...items.slice(0, rows - 1).map(line), muted(`  and ${items.length - rows + 1} more`)];
}

const shortLine = (entry: Entry): Line => [
  entryMark(entry.kind),
  span(entryStart(entry), entry.kind === 'done' ? 'muted' : 'plain'),
];

const FIRST_STEPS: Line[] = [
  muted('The journal is empty. Agents add to it too.'),
  [span('e', 'title'), span('  say what is wanted, and when it is done')],
  [span('n', 'title'), span('  plan a step')],
  [span('A', 'title'), span('  add a rule that every agent must keep')],
];

/** Where the task stands. What matters most gets its rows first. */
export function standingLines(task: TaskDetail, { width, height }: Size): Line[] {
  const { progress } = task;
  const rows = clamp(Math.floor(height / 7), 1, 4);
  const aims = [
    ...field('Objective', task.objective.slice(0, width * rows * 2), width, rows),
    ...field('Done when', task.doneWhen, width, rows),
    ...field('Now', progress.work?.text, width, rows),
  ];
  const lines = [...aims];
  const add = (group: (room: number) => Line[]): void => {
    const gap = lines.length > 0 && height >= 12 ? [BLANK] : [];
    const added = group(height - lines.length - gap.length);
    if (added.length > 0) lines.push(...gap, ...added);
  };
  const warnings = [...progress.issues, ...progress.constraints, ...progress.requirements];
  add((room) => {
    const stepRows = Math.max(1, room - 1 - Math.min(warnings.length, Math.floor(room / 4)) * (height >= 12 ? 2 : 1));
    const all = steps(progress);
    // Older finished steps give way to the planned ones.
    const first = clamp(all.length - stepRows, 0, Math.max(0, progress.done.length - (stepRows > 3 ? 1 : 0)));
    return [...progressLines(progress, width), ...some(all.slice(first), stepRows, shortLine)];
  });
  add((room) => some(warnings, room, shortLine));
  if (task.journal.length === 0) add((room) => (room >= FIRST_STEPS.length ? FIRST_STEPS : []));
  return lines.slice(0, height);
}

/** Who worked when, and then the newest entries, sessions and checkpoints. */
export function activityLines(task: TaskDetail, moments: readonly Moment[], { width, height }: Size): Line[] {
  const lanes = laneLines(moments, width);
  const above = height < lanes.length + 2 ? [] : lanes.length > 0 && height > 9 ? [...lanes, BLANK] : lanes;
  const notable = moments.filter(
    (moment) => moment.type === 'session' || (moment.type === 'checkpoint' && moment.checkpoint.kind === 'manual'),
  );
  const room = width - 7;
  const events = [
    ...notable.slice(0, height).map((moment) => ({ at: moment.at, line: momentLine(moment, room) })),
    ...task.journal
      .slice(-height)
      .reverse()
      .map((entry) => ({
        at: entry.createdAt,
        line: spread(entryLine(entry), width > 70 && entry.author !== USER ? muted(entry.author) : BLANK, room),
      })),
    { at: task.createdAt, line: [span('○ ', 'accent'), span('The task began')] },
  ].sort((one, other) => Date.parse(other.at) - Date.parse(one.at));
  const when = (at: string): string => (dayName(at) === 'Today' ? clockTime(at) : dayName(at).split(' ', 2).join(' '));
  const log = events.slice(0, height - above.length).map(({ at, line }) => [...muted(when(at).padEnd(7)), ...line]);
  return [...above, ...log];
}

/** A switch takes two. Screen 7 lists the rest of those that are not installed. */
const LEAST_PROVIDERS = 2;

export function providerLines({ cache }: Dashboard, { width, height }: Size): Line[] {
  const { value, error } = cache.later(reads.choices);
  if (error) return wrap(error.message, width, { lead: [span('× ', 'bad')], maxRows: 5 });
  const { running } = cache.now(reads.overview);
  // Blank rows hold the place, so that nothing jumps after the first frame.
  if (!value) return Array(LEAST_PROVIDERS).fill(BLANK);
  const installed = value.filter((choice) => choice.installed);
  const missing = value.filter((choice) => !choice.installed).slice(0, Math.max(0, LEAST_PROVIDERS - installed.length));
  const shown = [...installed, ...missing];
  // A limit is not to be among those that do not fit.
  if (shown.length > height) shown.sort((one, other) => Number(!one.limit) - Number(!other.limit));
  return some(shown, height, (choice) => providerLine(choice, shown, running, width));
}

export function changeLines({ cache }: Dashboard, { width, height }: Size): Line[] {
  const { value: status, error } = cache.later(reads.status);
  if (error) return wrap(`${error.message} ${error.hint}`, width, { lead: [span('× ', 'bad')] });
  if (status === undefined) return [];
  if (status === null) return wrap('This is not a Git repository. Checkpoints still work.', width, { tone: 'muted' });
  if (status.changes.length === 0) return [[span('✓ ', 'good'), ...muted('Nothing')]];
  return some(status.changes, height, (change) => changeLine(change, width));
}

/** What the task's last session changed, once it has ended. */
export function lastSessionLines({ cache }: Dashboard, { width, height }: Size): Line[] {
  const { session } = cache.now(reads.overview);
  if (!session || session.status === 'running' || height < 3) return [];
  const { firstCheckpoint: first, lastCheckpoint: last, entries } = cache.now(reads.session, session.id);
  const name = momentLine({ type: 'session', at: session.startedAt, session }, width);
  if (first?.kind !== 'start' || (last?.kind !== 'exit' && last?.kind !== 'recovery'))
    return [name, muted('Its changes are unknown')];
  const { value: changes, current } = cache.later(reads.snapshotChanges, first.tree, last.tree);
  if (!current || !changes) return [name, BLANK];
  const written = entries.length > 0 ? `, ${count(entries.length, 'entry', 'entries')}` : '';
  return [
    name,
    muted(`${count(changes.length, 'file')} changed${written}`),
    ...some(changes, height - 2, (change) => changeLine(change, width)),
  ];
}
