import { BLANK, type Line, span } from '../../components/line.ts';
import type { RestorePlan } from '../../src/domain/restore.ts';
import { count } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Outcome, Pager } from '../../store/dialog.ts';
import { reads } from '../../store/reads.ts';
import { muted } from '../parts/labels.ts';
import { keptSentence, planLines, planSummary, stepLine } from '../parts/restore-lines.ts';
import { withoutCheck } from './check.ts';

const CONFIRMATION: Line[] = [
  BLANK,
  muted('Your files are checkpointed first; U undoes it.'),
  [span('y', 'title'), span(' restore   '), span('n', 'title'), span(' leave the files as they are')],
];

/** Refuses before the preview, so that nobody agrees to what cannot be done. */
async function plan({ project, notice }: Dashboard, id: number, paths?: string[]): Promise<RestorePlan> {
  notice.say('busy', `Comparing the files with checkpoint ${id}…`);
  const { refuseLiveAgent } = await import('../../src/core/restore/hold.ts');
  const { planRestore } = await import('../../src/core/restore/plan.ts');
  await refuseLiveAgent(project);
  const planned = await planRestore(project, { id, paths });
  notice.clear();
  return planned;
}

async function restore(dashboard: Dashboard, { checkpoint, paths, digest }: RestorePlan): Promise<void> {
  const { project, notice, cache, view, terminal } = dashboard;
  notice.say('busy', `Restoring checkpoint ${checkpoint.id}…`);
  const { restoreCheckpoint } = await import('../../src/core/restore/restore.ts');
  const { planRestore } = await import('../../src/core/restore/plan.ts');
  const input = { id: checkpoint.id, paths: paths ?? undefined, digest };
  const { changes, kept, safety } = await restoreCheckpoint(project, input).finally(() =>
    cache.renew('tick', 'worktree', 'write'),
  );
  if (!safety || terminal.quitting) return;
  const undoing = checkpoint.kind === 'safety' && paths === null;
  const what = undoing ? 'Undid the restore' : `Restored checkpoint ${checkpoint.id}`;
  const text = `${what}: ${count(changes.length, 'file')}. U ${undoing ? 'redoes' : 'undoes'} it.${keptSentence(kept)}`;
  notice.say(kept.length > 0 ? 'warning' : 'done', text);
  // Without it, U only shows the preview first.
  const undo = await planRestore(project, { id: safety.id }).catch(() => undefined);
  view.setState({ undoDigest: undo?.digest });
}

function confirm(dashboard: Dashboard, planned: RestorePlan): void {
  const { dialog, notice } = dashboard;
  const { checkpoint, changes, kept, paths } = planned;
  if (changes.length === 0) {
    const text = `There is nothing to restore from checkpoint ${checkpoint.id}.${keptSentence(kept)}`;
    notice.say(kept.length > 0 ? 'warning' : 'done', text);
    return;
  }
  const agree = (): Outcome => {
    dialog.close();
    return withoutCheck(dashboard, 'restore', () => restore(dashboard, planned));
  };
  const choose = { keys: ['f'], hint: 'choose files', run: () => chooseFiles(dashboard, planned) };
  dialog.pager({
    page: (width) => ({
      title: `Restore ${paths ? `${count(paths.length, 'file')} from ` : ''}checkpoint ${checkpoint.id}?`,
      above: planSummary(planned, width),
      lines: planLines(planned, width),
      below: CONFIRMATION,
      // Enter closes it, like any other page: only y restores.
      keys: [
        { keys: ['y'], hint: 'restore', run: agree },
        { keys: ['n', 'escape'], hint: 'cancel', run: dialog.close },
        ...(changes.length > 1 ? [choose] : []),
      ],
    }),
  });
}

function chooseFiles(dashboard: Dashboard, { checkpoint, changes }: RestorePlan): void {
  const { dialog } = dashboard;
  const chosen = new Set<number>();
  const tick = (pager: Pager): void => {
    const { cursor = 0 } = pager;
    if (!chosen.delete(cursor)) chosen.add(cursor);
    dialog.open({ ...pager, cursor: Math.min(cursor + 1, changes.length - 1) });
  };
  const tickAll = (pager: Pager): void => {
    if (chosen.size === changes.length) chosen.clear();
    else for (const index of changes.keys()) chosen.add(index);
    dialog.open({ ...pager });
  };
  const preview = async ({ cursor }: Pager): Promise<void> => {
    const paths = changes.flatMap(({ path }, at) => ((chosen.size > 0 ? chosen.has(at) : at === cursor) ? path : []));
    dialog.close();
    confirm(dashboard, await plan(dashboard, checkpoint.id, paths));
  };
  const row = (start: number, width: number) => (change: RestorePlan['changes'][number], index: number) => [
    chosen.has(start + index) ? span('[✓] ', 'good') : span('[ ] ', 'muted'),
    ...stepLine(change, width - 4),
  ];
  dialog.pager({
    cursor: 0,
    page: (width) => ({
      title: `Which files from checkpoint ${checkpoint.id}?`,
      above: [muted('With none ticked, Enter takes the current one.'), BLANK],
      lines: { length: changes.length, slice: (start, end) => changes.slice(start, end).map(row(start, width)) },
      note: muted(`${chosen.size} ticked`),
      keys: [
        { keys: [' '], hint: 'tick', run: tick },
        { keys: ['a'], hint: 'all', run: tickAll },
        { keys: ['enter'], hint: 'preview', run: preview },
      ],
    }),
  });
}

export async function askToRestore(dashboard: Dashboard, id: number): Promise<void> {
  confirm(dashboard, await plan(dashboard, id));
}

export async function askWhichFiles(dashboard: Dashboard, id: number): Promise<void> {
  const planned = await plan(dashboard, id);
  (planned.changes.length > 1 ? chooseFiles : confirm)(dashboard, planned);
}

/** It asks nothing while the files are just as this dashboard's restore left them. Otherwise later work is at stake. */
export async function undoLastRestore(dashboard: Dashboard): Promise<void> {
  const { project, notice, view } = dashboard;
  const last = reads.restores.load(project).findLast(({ status }) => status !== 'abandoned');
  if (!last) return notice.say('warning', 'Nothing has been restored in this worktree.');
  const planned = await plan(dashboard, last.safetyId);
  if (planned.changes.length === 0 || planned.digest !== view.getState().undoDigest) return confirm(dashboard, planned);
  await withoutCheck(dashboard, 'undo the restore', () => restore(dashboard, planned));
}
