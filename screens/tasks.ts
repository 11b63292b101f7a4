import { type Line, span, spread } from '../components/line.ts';
import type { TaskDetail } from '../src/core/tasks/read.ts';
import { isClosed, type TaskSummary } from '../src/domain/task.ts';
import type { Dashboard } from '../store/dashboard.ts';
import { memoLast } from '../store/memo.ts';
import { reads } from '../store/reads.ts';
import { activate } from './actions/task.ts';
import { type Listing, selection } from './listing.ts';
import { muted } from './parts/labels.ts';
import { taskLines, taskMark, taskState } from './parts/task-lines.ts';
import type { Screen } from './screen.ts';
import { NEW_TASK, NO_TASK, taskBindings } from './task-bindings.ts';

const toRows = memoLast((tasks: TaskSummary[]) => tasks.map((task) => ({ key: String(task.id), value: task })));
const toLines = memoLast(taskLines);

function taskLine(task: TaskSummary, width: number): Line {
  const title = span(task.title, isClosed(task) ? 'muted' : task.active ? 'strong' : 'plain');
  return spread([taskMark(task), ...muted(` #${task.id} `), title], muted(width > 44 ? taskState(task) : ''), width);
}

const listing: Listing<TaskSummary> = {
  title: 'Tasks',
  share: 0.4,
  rows: ({ cache }) => toRows(cache.now(reads.tasks)),
  line: taskLine,
  text: (task) => `#${task.id} ${task.title} ${task.ticket ?? ''} ${taskState(task)}`,
  preview: ({ cache }, { id }, width) => ({ title: `Task #${id}`, lines: toLines(cache.now(reads.task, id), width) }),
  empty: () => ({
    heading: 'No tasks yet',
    text: 'A task holds the goal, and a journal that you and every agent add to.',
    keys: [['N', 'start a task']],
  }),
};

function chosenTask(dashboard: Dashboard): TaskDetail | undefined {
  const { item } = selection(dashboard, listing);
  return item && dashboard.cache.now(reads.task, item.value.id);
}

export const tasks: Screen = {
  id: 'tasks',
  title: 'Tasks',
  listing,
  bindings: [
    NEW_TASK,
    {
      keys: ['a', 'enter'],
      description: 'Activate the task, and reopen it if it is closed',
      hint: 'activate',
      obstacle: (dashboard) => {
        const task = chosenTask(dashboard);
        return task ? (task.active ? `Task #${task.id} is active already.` : undefined) : NO_TASK;
      },
      run: (dashboard) => {
        const task = chosenTask(dashboard);
        return task && activate(dashboard, task);
      },
    },
    ...taskBindings(chosenTask),
  ],
};
