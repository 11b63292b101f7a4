import type { TaskDetail } from '../../core/tasks/read.ts';
import { type Entry, USER } from '../../domain/journal.ts';
import type { Task, TaskSummary } from '../../domain/task.ts';
import { oneLine } from '../../domain/text.ts';
import { type Lines, paint } from '../output.ts';
import { cell, fields, indented, section, since, table } from './layout.ts';

export function taskLine(verb: string, { id, title }: Pick<Task, 'id' | 'title'>): string {
  return `${verb} task #${id} ${paint('bold', oneLine(title))}`;
}

export function entryLine({ id, kind, text, reason }: Entry): string {
  const shown = kind === 'revision' ? `${reason} was: ${text}` : text || '(cleared)';
  return `  ${paint('dim', `[${id}] ${kind}`)} ${cell(shown)}`;
}

function wholeEntry({ id, text, reason, author }: Entry): string {
  const whole = reason ? `${text}\nwhy: ${reason}` : text;
  return `  ${paint('dim', `[${id}]`)} ${indented(whole, '      ')}${author === USER ? '' : paint('dim', ` (${author})`)}`;
}

export function taskListView(tasks: TaskSummary[]): Lines {
  return table(
    ['', 'ID', 'STATUS', 'UPDATED', 'TITLE'],
    tasks.map((task) => [task.active ? '*' : '', task.id, task.status, since(task.updatedAt), task.title]),
    'No tasks. Start one with `baton task start "<title>"`.',
  );
}

export function taskView(task: TaskDetail): Lines {
  const { progress } = task;
  const lists = {
    Requirements: progress.requirements,
    Constraints: progress.constraints,
    'Steps remaining': progress.remaining,
    'Steps done': progress.done,
    Decisions: progress.decisions,
    'Rejected paths': progress.rejected,
    Issues: progress.issues,
    'Test reports (not verified)': progress.tests,
    Notes: progress.notes,
    'Files to read first': progress.files,
  };
  return [
    paint('bold', `#${task.id} ${oneLine(task.title)}`),
    ...fields({
      Status: task.active ? `${task.status}, active` : task.status,
      Ticket: task.ticket,
      Objective: task.objective,
      'Done when': task.doneWhen,
      Now: progress.work?.text,
    }),
    ...Object.entries(lists).flatMap(([heading, entries]) => section(heading, entries.map(wholeEntry))),
  ];
}
