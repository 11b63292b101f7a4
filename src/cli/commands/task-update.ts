import { type Command, Option } from 'commander';
import type { Project } from '../../core/project/project.ts';
import { currentWriter, inRecoveredProject, ownTaskId } from '../context.ts';
import { type ObjectiveFlags, objectiveSources, readObjective } from '../objective.ts';
import { addSpelling, example, id, jsonCommand, repeated } from '../options.ts';
import { type JsonOption, present } from '../output.ts';
import { entryLine } from '../views/task.ts';

const ADDITIONS = [
  ['--add-remaining', 'remaining', 'a step still to do'],
  ['--add-completed', 'completed', 'a step now done, by its id or text'],
  ['--add-issue', 'issues', 'a known problem'],
  ['--add-decision', 'decisions', 'a decision'],
  ['--add-rejected', 'rejected', 'a path that was tried or weighed, and dropped'],
  ['--add-constraint', 'constraints', 'a rule for the work'],
  ['--add-requirement', 'requirements', 'something the result must do'],
  ['--add-note', 'notes', 'anything else worth knowing'],
  ['--add-file', 'files', 'a file to read first'],
] as const;

interface UpdateFlags extends JsonOption, ObjectiveFlags {
  title?: string;
  doneWhen?: string;
  work?: string;
  clearCurrentWork?: boolean;
  reason?: string;
  resolve?: number[];
}

async function update(
  project: Project,
  taskId: number | undefined,
  flags: UpdateFlags,
  command: Command,
): Promise<void> {
  const { title, doneWhen, reason, resolve } = flags;
  const objective = readObjective(flags);
  const additions = ADDITIONS.map(([flag, field]) => [field, command.getOptionValue(new Option(flag).attributeName())]);
  const work = flags.clearCurrentWork ? '' : flags.work;
  const changes = { title, objective, doneWhen, work, resolve, ...Object.fromEntries(additions) };
  if (Object.values(changes).every((value) => value === undefined)) command.error('error: say what to change');
  if (reason && !(changes.decisions || changes.rejected || changes.constraints)) {
    command.error('error: --reason goes with --add-decision, --add-rejected or --add-constraint');
  }
  const { updateTask } = await import('../../core/tasks/update.ts');
  present(
    flags,
    updateTask(project, { id: taskId ?? ownTaskId(project), reason, ...changes }, currentWriter(project)),
    (result) => [`Updated task #${result.id}`, ...result.entries.map(entryLine)],
  );
}

export function addTaskUpdate(task: Command): void {
  const command = jsonCommand(task, 'update', "append to a task's journal, or edit the task")
    .argument('[id]', 'default: the active task', id)
    .option('-w, --work <text>', 'what is being worked on now')
    .addOption(new Option('--clear-current-work', 'nothing is being worked on now').conflicts('work'));
  for (const [flag, , description] of ADDITIONS) command.option(`${flag} <text>`, `${description} (repeats)`, repeated);
  command
    .option('--reason <text>', 'why, for a decision, rejected path or constraint')
    .option('--resolve <entry>', 'close an entry that no longer holds (repeats)', (text, earlier: number[] = []) => [
      ...earlier,
      id(text),
    ])
    .option('--title <text>', 'a new title')
    .option('--objective <text>', 'a new objective')
    .option('--done-when <text>', 'a new way to tell that it is finished')
    .addHelpText(
      'after',
      example('baton task update --add-decision "Hashes in SQLite" --reason "Redis is not deployed"'),
    )
    .action(inRecoveredProject(update));
  for (const source of objectiveSources()) command.addOption(source);
  addSpelling(command, '--current-work <text>', 'work');
  addSpelling(command, '--add-known-issue <text>', 'add-issue');
}
