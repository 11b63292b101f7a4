import { type Command, InvalidArgumentError } from 'commander';
import type { Project } from '../../core/project/project.ts';
import { listTasks, showTask } from '../../core/tasks/read.ts';
import { activateTask, closeTask } from '../../core/tasks/status.ts';
import { TASK_STATUSES, type TaskStatus } from '../../domain/task.ts';
import { oneLine } from '../../domain/text.ts';
import { currentWriter, hasTerminal, inProject, inRecoveredProject, ownTaskId } from '../context.ts';
import { type ObjectiveFlags, objectiveSources, readObjective } from '../objective.ts';
import { example, id, jsonCommand, type ListFlags, listCommand, presentList, repeated } from '../options.ts';
import { type JsonOption, paint, present } from '../output.ts';
import { taskLine, taskListView, taskView } from '../views/task.ts';
import { addTaskUpdate } from './task-update.ts';

interface StartFlags extends JsonOption, ObjectiveFlags {
  title?: string;
  requirement?: string[];
  constraint?: string[];
  doneWhen?: string;
  ticket?: string;
  setActive?: boolean;
}

function status(text: string): TaskStatus {
  const match = TASK_STATUSES.find((name) => name === text.toLowerCase().replace(/[ -]/, '_'));
  if (!match) throw new InvalidArgumentError(`Choose from ${TASK_STATUSES.join(', ')}.`);
  return match;
}

async function start(project: Project, words: string[], flags: StartFlags, command: Command): Promise<void> {
  if (words.length > 0 && flags.title) command.error('error: give the title once, as an argument or with --title');
  const { doneWhen, ticket, requirement: requirements, constraint: constraints, setActive: activate } = flags;
  const objective = readObjective(flags);
  let title = flags.title ?? words.join(' ');
  if (!title && !objective && hasTerminal()) title = await (await import('../ask.ts')).ask('Title:');
  const input = { title, objective, doneWhen, ticket, requirements, constraints, activate };
  const { startTask } = await import('../../core/tasks/start.ts');
  present(flags, await startTask(project, input, currentWriter(project)), (task) => [
    taskLine(task.active ? 'Started' : 'Added', task),
  ]);
}

async function complete(project: Project, taskId: number | undefined, flags: JsonOption): Promise<void> {
  const { completeTask } = await import('../../core/tasks/complete.ts');
  present(flags, await completeTask(project, taskId ?? ownTaskId(project)), (closed) => [
    taskLine('Completed', closed),
    closed.unverified && `${paint('yellow', '!')} ${oneLine(closed.unverified)} \`baton check\` runs the checks.`,
  ]);
}

export function addTaskCommands(program: Command): void {
  const task = program.command('task').description('start, update and list tasks');

  const starting = jsonCommand(task, 'start', 'start a task and make it the active one')
    .argument('[title...]')
    .option('-t, --title <text>', 'the title, instead of the argument')
    .option('-o, --objective <text>', 'what the task is for')
    .option('-r, --requirement <text>', 'something the result must do (repeats)', repeated)
    .option('-c, --constraint <text>', 'a rule for the work (repeats)', repeated)
    .option('--done-when <text>', 'how to tell that it is finished')
    .option('--ticket <key>', 'the ticket that it belongs to')
    .option('--set-active', 'make it the active task (the default)')
    .option('--no-set-active', 'leave the active task as it is')
    .addHelpText('after', example('baton task start "Rotate refresh tokens" -c "No new dependencies"'))
    .action(inRecoveredProject(start));
  for (const source of objectiveSources()) starting.addOption(source);

  addTaskUpdate(task);

  listCommand(task, 'list', 'list tasks: the active one, then open ones, then closed ones')
    .option('-s, --status <status>', TASK_STATUSES.join(', '), status)
    .action(
      inProject((project, flags: ListFlags & { status?: TaskStatus }) =>
        presentList(flags, (limit) => listTasks(project, { status: flags.status, limit }), taskListView),
      ),
    );

  jsonCommand(task, 'show', 'show a task and its journal')
    .argument('[id]', 'default: the active task', id)
    .action(
      inProject((project, taskId: number | undefined, flags: JsonOption) =>
        present(flags, showTask(project, taskId ?? ownTaskId(project)), taskView),
      ),
    );

  jsonCommand(task, 'activate', "make a task this worktree's active one, reopening it if need be")
    .argument('<id>', 'the task', id)
    .action(
      inRecoveredProject(async (project, taskId: number, flags: JsonOption) =>
        present(flags, await activateTask(project, taskId), (active) => [taskLine('Activated', active)]),
      ),
    );

  jsonCommand(task, 'complete', 'close a task as finished')
    .argument('[id]', 'default: the active task', id)
    .action(inRecoveredProject(complete));

  jsonCommand(task, 'cancel', 'close a task unfinished; its journal stays')
    .argument('[id]', 'default: the active task', id)
    .action(
      inRecoveredProject((project, taskId: number | undefined, flags: JsonOption) =>
        present(flags, closeTask(project, 'cancelled', taskId ?? ownTaskId(project)), (closed) => [
          taskLine('Cancelled', closed),
        ]),
      ),
    );
}
