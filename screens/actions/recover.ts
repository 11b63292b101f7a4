import { wrap } from '../../components/wrap.ts';
import { describeFiles, type Restore } from '../../src/domain/restore.ts';
import { count } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';
import { recoverSessions } from '../../store/reconcile.ts';
import { dayAndTime } from '../parts/labels.ts';
import { keptSentence } from '../parts/restore-lines.ts';
import { withoutCheck } from './check.ts';

const NOTHING = 'There is nothing to recover.';

async function settle({ project, cache, notice }: Dashboard, how: 'finish' | 'undo'): Promise<void> {
  notice.say('busy', how === 'finish' ? 'Finishing the restore…' : 'Undoing the restore…');
  const { finishRestore, undoRestore } = await import('../../src/core/restore/settle.ts');
  try {
    const { restore, changes, kept } = await (how === 'finish' ? finishRestore : undoRestore)(project);
    const what = `${how === 'finish' ? 'Finished' : 'Undid'} the restore of checkpoint ${restore.checkpointId}`;
    notice.say(kept.length > 0 ? 'warning' : 'done', `${what}: ${count(changes.length, 'file')}.${keptSentence(kept)}`);
  } finally {
    cache.renew('tick', 'worktree', 'write');
  }
}

function askAboutRestore(dashboard: Dashboard, { checkpointId, safetyId, startedAt, rolledBack }: Restore): void {
  const go = (how: 'finish' | 'undo') => () => withoutCheck(dashboard, how, () => settle(dashboard, how));
  dashboard.dialog.menu({
    title: `The restore of checkpoint ${checkpointId} was interrupted`,
    intro: `Begun: ${dayAndTime(startedAt)}. A file that you have edited since is kept.\nThese may be half restored: ${describeFiles(rolledBack)}.`,
    choices: [
      { label: 'Finish it', detail: `as in checkpoint ${checkpointId}`, shortcut: 'f', run: go('finish') },
      { label: 'Undo it', detail: `as before, in checkpoint ${safetyId}`, shortcut: 'u', run: go('undo') },
      { label: 'Not now', shortcut: 'n', run: () => {} },
    ],
    cursor: 2,
  });
}

/** An interrupted restore comes first, since nothing can be launched until it is settled. */
export async function askToRecover(dashboard: Dashboard): Promise<void> {
  const { project, dialog, notice } = dashboard;
  const restore = await reads.interrupted.load(project);
  if (restore) return askAboutRestore(dashboard, restore);
  const { planRecovery } = await import('../../src/core/recovery/recover.ts');
  const { describeAbandoned } = await import('../../src/core/recovery/describe.ts');
  const { sessions } = planRecovery(project);
  if (sessions.length === 0) return notice.say('done', NOTHING);
  const run = async (): Promise<void> => {
    dialog.close();
    notice.say('busy', 'Recovering…');
    if (!(await recoverSessions(dashboard))) notice.say('done', 'It has been recovered meanwhile.');
  };
  dialog.pager({
    page: (width) => ({
      title: `Recover ${count(sessions.length, 'session')}?`,
      lines: sessions.flatMap((session) => wrap(describeAbandoned(session), width)),
      keys: [{ keys: ['enter', 'y'], hint: 'recover', run }],
    }),
  });
}
