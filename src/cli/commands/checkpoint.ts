import { type Command, InvalidArgumentError } from 'commander';
import type { CaptureOptions } from '../../core/checkpoints/capture.ts';
import { changesBetween } from '../../core/checkpoints/compare.ts';
import {
  type CheckpointDetail,
  findLatestCheckpoint,
  listCheckpoints,
  listFoldedCheckpoints,
  showCheckpoint,
} from '../../core/checkpoints/read.ts';
import type { Project } from '../../core/project/project.ts';
import { requireTask } from '../../core/tasks/read.ts';
import { BatonError } from '../../domain/errors.ts';
import { parseDuration } from '../../domain/time.ts';
import type { ConfirmFlags } from '../checkpoint-actions.ts';
import { chosenDir, currentWriter, inProject, inRecoveredProject, ownTaskId } from '../context.ts';
import {
  addSpelling,
  example,
  id,
  jsonCommand,
  type ListFlags,
  listCommand,
  presentList,
  repeated,
  wholeNumber,
} from '../options.ts';
import { type JsonOption, present, tell } from '../output.ts';
import { checkpointListView, checkpointView, skippedLines } from '../views/checkpoint.ts';

interface CreateFlags extends JsonOption {
  decision?: string[];
  testReport?: string;
  note?: string;
  session?: number;
}

interface PruneFlags extends ConfirmFlags {
  keep?: number;
  olderThan?: number;
  manual?: boolean;
}

export const SNAPSHOT_PROGRESS: CaptureOptions = {
  onFirstSnapshot: () => process.stderr.isTTY && tell('Taking the first snapshot, which stores every file…'),
};

async function create(project: Project, flags: CreateFlags): Promise<void> {
  const { decision: decisions, testReport, note, session: sessionId } = flags;
  const input = { decisions, testReport, note, sessionId, taskId: ownTaskId(project) };
  const { createCheckpoint } = await import('../../core/checkpoints/create.ts');
  present(flags, await createCheckpoint(project, input, currentWriter(project), SNAPSHOT_PROGRESS), (checkpoint) => [
    `Saved checkpoint #${checkpoint.id} of task #${checkpoint.taskId}`,
    ...skippedLines(checkpoint),
  ]);
}

async function presentCheckpoint(project: Project, flags: JsonOption, checkpoint: CheckpointDetail): Promise<void> {
  const changes = await changesBetween(project, checkpoint.previous, checkpoint);
  present(flags, { ...checkpoint, changes }, checkpointView);
}

/** Under `checkpoint`, and under `repo` by the names that CortexShift gives them. */
export function addSnapshotCommands(parent: Command, names: Record<'create' | 'list' | 'show', string>): void {
  const creating = jsonCommand(parent, names.create, 'snapshot the working tree and the journal')
    .option('-d, --decision <text>', 'a decision to record (repeats)', repeated)
    .option('-t, --test-report <text>', 'how the tests stand; it is labelled as reported')
    .option('-n, --note <text>', 'a note for the next agent')
    .option('-s, --session <id>', 'the session that it belongs to', id)
    .addHelpText('after', example('baton checkpoint create -n "Before the schema change"'))
    .action(inRecoveredProject(create));
  addSpelling(creating, '--test-summary <text>', 'test-report');

  listCommand(parent, names.list, 'list checkpoints, newest first').action(
    inProject((project, flags: ListFlags) =>
      presentList(
        flags,
        (limit) => (flags.all ? listCheckpoints(project) : listFoldedCheckpoints(project, limit)),
        checkpointListView,
      ),
    ),
  );

  jsonCommand(parent, names.show, 'show a checkpoint and what changed since the one before')
    .argument('<id>', 'the checkpoint', id)
    .action(
      inProject((project, checkpointId: number, flags: JsonOption) =>
        presentCheckpoint(project, flags, showCheckpoint(project, checkpointId)),
      ),
    );
}

export function addCheckpointCommands(program: Command): void {
  const checkpoint = program.command('checkpoint').description('save, compare and restore checkpoints');
  addSnapshotCommands(checkpoint, { create: 'create', list: 'list', show: 'show' });
  jsonCommand(checkpoint, 'latest', "show the active task's latest checkpoint").action(
    inProject((project, flags: JsonOption) => {
      const task = requireTask(project);
      const latest = findLatestCheckpoint(project, task.id);
      if (latest) return presentCheckpoint(project, flags, latest);
      throw new BatonError('not_found', `Task ${task.id} has no checkpoint yet.`, 'Try `baton checkpoint create`.');
    }),
  );
  addDiffCommand(checkpoint);
  addRestoreCommand(checkpoint);
  addPruneCommand(checkpoint);
}

function addDiffCommand(parent: Command): void {
  const command = jsonCommand(
    parent,
    'diff',
    'show what changed since a checkpoint or between two, and who changed it',
  );
  command
    .usage('[options] <id> [id] [-- paths...]')
    .argument('<id>', 'the checkpoint to start from', id)
    .argument('[more...]', 'the checkpoint to end at, or else the files as they are now; then files or folders')
    .option('--stat', 'list the files without their changes')
    .addHelpText('after', example('baton checkpoint diff 12 --stat', 'baton checkpoint diff 12 15 -- src/auth'))
    .action(
      inProject(async (project, from: number, more: string[], flags: JsonOption) => {
        // Commander drops the `--`, and a file may have a number for its name.
        const literal = process.argv.includes('--') ? process.argv.length - process.argv.indexOf('--') - 1 : 0;
        const to =
          more.length > literal && /^#?\d+$/.test(more[0] ?? '') ? Number(more.shift()?.replace('#', '')) : undefined;
        const { diff, fromRoot } = await import('../checkpoint-actions.ts');
        await diff(project, { from, to, paths: fromRoot(project, chosenDir(command), more) }, flags);
      }),
    );
}

function confirmedCommand(parent: Command, name: string, description: string): Command {
  return jsonCommand(parent, name, description)
    .option('-y, --yes', 'do not ask')
    .option('--dry-run', 'show what it would do, and change nothing');
}

function addRestoreCommand(parent: Command): void {
  const command = confirmedCommand(parent, 'restore', "put a checkpoint's files back; this can be undone");
  command
    .argument('<id>', 'the checkpoint', id)
    .argument('[paths...]', 'only these files or folders')
    .addHelpText('after', example('baton checkpoint restore 12', 'baton checkpoint restore 12 src/auth --yes'))
    .action(
      inProject(async (project, checkpointId: number, paths: string[], flags: ConfirmFlags) => {
        const { restore, fromRoot } = await import('../checkpoint-actions.ts');
        await restore(project, { id: checkpointId, paths: fromRoot(project, chosenDir(command), paths) }, flags);
      }),
    );
}

function amount(text: string): number {
  return text === '0' ? 0 : wholeNumber(text);
}

function age(text: string): number {
  // A bare number would count seconds, which nobody who prunes means.
  const milliseconds = /[a-z]$/i.test(text) ? parseDuration(text) : undefined;
  if (milliseconds === undefined) throw new InvalidArgumentError('Expected a time such as 12h or 7d.');
  return milliseconds;
}

function addPruneCommand(parent: Command): void {
  confirmedCommand(parent, 'prune', 'remove old automatic checkpoints and give their disk space back')
    .option('--keep <count>', "keep this many of each worktree's newest", amount)
    .option('--older-than <time>', 'remove only those older than this, such as 12h or 7d', age)
    .option('--manual', 'remove manual, safety and imported checkpoints too')
    .addHelpText('after', '\nWith neither limit, it works as --keep 100 --older-than 7d.')
    .action(
      inRecoveredProject(async (project, flags: PruneFlags) => {
        const { prune } = await import('../checkpoint-actions.ts');
        await prune(project, { keep: flags.keep, olderThanMs: flags.olderThan, manual: flags.manual }, flags);
      }),
    );
}
