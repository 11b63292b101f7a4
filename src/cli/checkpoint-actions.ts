import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { PruneInput } from '../core/checkpoints/prune.ts';
import type { Project } from '../core/project/project.ts';
import { BatonError } from '../domain/errors.ts';
import { recoverFirst, requireTerminal } from './context.ts';
import { type JsonOption, type Lines, present, print } from './output.ts';

export interface ConfirmFlags extends JsonOption {
  yes?: boolean;
  dryRun?: boolean;
}

/** As many lines of a list as leave the question's context on the screen. */
const PREVIEW_LINES = 30;

/** Paths as the user typed them in `dir`, from the worktree's root. */
export function fromRoot({ location: { root } }: Project, dir: string, paths: string[]): string[] {
  const base = realpathSync.native(dir);
  // The shell may know the worktree by a name that leads through a link.
  const alias = resolve(process.env.PWD ?? base, relative(process.cwd(), root));
  const roots = existsSync(alias) && realpathSync.native(alias) === root ? [root, alias] : [root];
  return paths.map((path) => {
    const inside = roots
      .map((top) => relative(top, resolve(base, path)) || '.')
      .find((rest) => !/^\.\.(\/|$)/.test(rest));
    return path === '' ? path : (inside ?? resolve(base, path));
  });
}

async function confirm(preview: Lines, question: string, flags: JsonOption): Promise<void> {
  if (flags.json) process.stderr.write(`${preview.filter((line) => typeof line === 'string').join('\n')}\n`);
  else print(preview);
  requireTerminal('Asking', 'Add --yes to go ahead, or --dry-run to only look.');
  const { ask } = await import('./ask.ts');
  if (/^y(es)?$/i.test(await ask(`\n${question} [y/N]`))) return;
  throw new BatonError('bad_input', 'Nothing was changed.', 'Answer y to go ahead.');
}

export async function restore(
  project: Project,
  input: { id: number; paths: string[] },
  flags: ConfirmFlags,
): Promise<void> {
  const [{ planRestore }, { restoreCheckpoint }, { refuseLiveAgent }, views] = await Promise.all([
    import('../core/restore/plan.ts'),
    import('../core/restore/restore.ts'),
    import('../core/restore/hold.ts'),
    import('./views/restore.ts'),
  ]);
  const { keptLines, restoredLine, restorePlanView } = views;
  if (flags.yes && !flags.dryRun) {
    await recoverFirst(project);
    const outcome = await restoreCheckpoint(project, input);
    return present(flags, outcome, () => [
      ...restorePlanView(outcome, PREVIEW_LINES),
      '',
      restoredLine(outcome, project.location.root),
    ]);
  }
  if (!flags.dryRun) await refuseLiveAgent(project);
  const plan = await planRestore(project, input);
  if (flags.dryRun || plan.changes.length === 0) return present(flags, { ...plan, safety: null }, restorePlanView);
  await confirm(restorePlanView(plan, PREVIEW_LINES), 'A safety checkpoint is taken first. Restore?', flags);
  await recoverFirst(project);
  const outcome = await restoreCheckpoint(project, { ...input, digest: plan.digest });
  const kept = outcome.kept.filter(({ reason }) => reason === 'changed meanwhile');
  present(flags, outcome, () => [restoredLine(outcome, project.location.root), ...keptLines({ kept })]);
}

export async function diff(
  project: Project,
  input: { from: number; to?: number; paths: string[] },
  flags: JsonOption & { stat?: boolean },
): Promise<void> {
  const [{ diffCheckpoints }, { diffView }] = await Promise.all([
    import('../core/checkpoints/diff.ts'),
    import('./views/diff.ts'),
  ]);
  present(flags, await diffCheckpoints(project, { ...input, stat: flags.stat }), diffView);
}

export async function prune(project: Project, input: PruneInput, flags: ConfirmFlags): Promise<void> {
  const [{ planPrune, pruneCheckpoints }, { prunedView, prunePlanView }] = await Promise.all([
    import('../core/checkpoints/prune.ts'),
    import('./views/prune.ts'),
  ]);
  if (flags.yes && !flags.dryRun) return present(flags, await pruneCheckpoints(project, input), prunedView);
  const plan = planPrune(project, input);
  if (flags.dryRun) return present(flags, plan, prunePlanView);
  if (plan.removed.length > 0) await confirm(prunePlanView(plan), 'Their files cannot be brought back. Prune?', flags);
  present(flags, await pruneCheckpoints(project, { ...input, only: plan.removed.map(({ id }) => id) }), prunedView);
}
