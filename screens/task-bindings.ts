import type { TaskDetail } from '../src/core/tasks/read.ts';
import { isClosed } from '../src/domain/task.ts';
import type { Dashboard } from '../store/dashboard.ts';
import type { Outcome } from '../store/dialog.ts';
import * as journal from './actions/journal.ts';
import { askForEdit, askForNewTask, askToClose } from './actions/task.ts';
import type { Binding } from './screen.ts';

export const NO_TASK = 'There is no task here. Press N to start one.';

export const NEW_TASK: Binding = { keys: ['N'], description: 'Start a new task', hint: 'new task', run: askForNewTask };

interface TaskBinding extends Omit<Binding, 'run' | 'obstacle'> {
  obstacle?(task: TaskDetail): string | undefined;
  run(dashboard: Dashboard, task: TaskDetail): Outcome;
}

const entry = (form: journal.EntryForm) => (dashboard: Dashboard, task: TaskDetail) =>
  journal.askForEntry(dashboard, task, form);

const BINDINGS: TaskBinding[] = [
  { keys: ['n'], description: 'Plan a step', hint: 'step', run: entry(journal.STEP) },
  { keys: ['m'], description: 'Mark a step or an issue as done', hint: 'done', run: journal.askWhatIsDone },
  { keys: ['w'], description: 'Set the current work', hint: 'work', run: journal.askForWork },
  { keys: ['d'], description: 'Record a decision', hint: 'decision', run: entry(journal.DECISION) },
  { keys: ['i'], description: 'Record an issue', hint: 'issue', run: entry(journal.ISSUE) },
  {
    keys: ['A'],
    description: 'Add a constraint, requirement, rejected path, file or note',
    hint: 'add',
    run: journal.askForOtherEntry,
  },
  {
    keys: ['u'],
    description: 'Resolve an entry that no longer holds',
    obstacle: (task) => (journal.withdrawable(task).length === 0 ? 'The journal has no open entry.' : undefined),
    run: journal.askWhatToResolve,
  },
  { keys: ['e'], description: 'Edit the title, objective and done-when', hint: 'edit', run: askForEdit },
  { keys: ['C'], description: 'Complete the task', run: (dashboard, task) => askToClose(dashboard, task, 'completed') },
  { keys: ['X'], description: 'Cancel the task', run: (dashboard, task) => askToClose(dashboard, task, 'cancelled') },
];

/** The keys that act on one open task: the active one on screen 1, and the one under the cursor on screen 2. */
export function taskBindings(target: (dashboard: Dashboard) => TaskDetail | undefined): Binding[] {
  return BINDINGS.map((binding) => ({
    ...binding,
    obstacle: (dashboard) => {
      const task = target(dashboard);
      if (!task) return NO_TASK;
      return isClosed(task) ? `Task #${task.id} is ${task.status}. Press a to reopen it.` : binding.obstacle?.(task);
    },
    run: (dashboard) => {
      const task = target(dashboard);
      return task && binding.run(dashboard, task);
    },
  }));
}
