import { BLANK, joinLines, type Line, type Span, span } from '../../components/line.ts';
import { wrap } from '../../components/wrap.ts';
import type { TaskDetail } from '../../src/core/tasks/read.ts';
import type { Entry } from '../../src/domain/journal.ts';
import type { TaskStatus, TaskSummary } from '../../src/domain/task.ts';
import { entryLines, progressLines, section, steps } from './entries.ts';
import { dayAndTime, field, muted } from './labels.ts';

const MARKS: Record<TaskStatus, Span> = {
  pending: span('·', 'muted'),
  in_progress: span('○', 'accent'),
  blocked: span('!', 'warning'),
  completed: span('✓', 'good'),
  cancelled: span('×', 'muted'),
};

export function taskMark({ active, status }: Pick<TaskSummary, 'active' | 'status'>): Span {
  return active ? span('●', 'good') : MARKS[status];
}

export function taskState({ active, status }: Pick<TaskSummary, 'active' | 'status'>): string {
  return active ? 'active' : status.replace('_', ' ');
}

/** A task and everything that its journal says now. */
export function taskLines(task: TaskDetail, width: number): Line[] {
  const { progress } = task;
  const all = (entries: Entry[]): Line[] => entries.flatMap((entry) => entryLines(entry, width));
  const list = (title: string, entries: Entry[]): Line[] => section(title, all(entries), entries.length);
  const state = [taskMark(task), span(` ${taskState(task)}`)];
  const aims = [...field('Done when', task.doneWhen, width), ...field('Now', progress.work?.text, width)];
  const advice = 'The journal is empty. Press n to plan a step, d to record a decision, or A to add a rule.';
  return [
    ...wrap(task.title, width, { tone: 'strong' }),
    joinLines([state, task.ticket ? [span(task.ticket, 'accent')] : BLANK, muted(dayAndTime(task.createdAt))]),
    ...(aims.length > 0 ? [BLANK, ...aims] : []),
    ...section('Objective', task.objective ? wrap(task.objective, width) : []),
    ...section('Steps', [...progressLines(progress, width), ...all(steps(progress))]),
    ...list('Issues', progress.issues),
    ...list('Constraints', progress.constraints),
    ...list('Requirements', progress.requirements),
    ...list('Decisions', progress.decisions),
    ...list('Rejected paths', progress.rejected),
    ...list('Files to read', progress.files),
    ...list('Test reports', progress.tests),
    ...list('Notes', progress.notes),
    ...(task.journal.length === 0 ? [BLANK, ...wrap(advice, width, { tone: 'muted' })] : []),
  ];
}
