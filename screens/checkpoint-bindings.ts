import type { Checkpoint } from '../src/domain/checkpoint.ts';
import type { Dashboard } from '../store/dashboard.ts';
import type { Outcome } from '../store/dialog.ts';
import type { View } from '../store/view.ts';
import { askToRestore, askWhichFiles } from './actions/restore.ts';
import type { Fold } from './parts/folds.ts';
import { keyOf, type TimelineItem } from './parts/timeline.ts';
import type { Binding } from './screen.ts';

function checkpointOf(item: TimelineItem | undefined): Checkpoint | undefined {
  if (item?.type === 'fold') return item.newest;
  return item?.type === 'checkpoint' ? item.checkpoint : undefined;
}

function foldOf(item: TimelineItem | undefined): Fold | undefined {
  if (item?.type === 'fold') return item;
  return item && 'fold' in item ? item.fold : undefined;
}

/** Choosing the same again goes back to each checkpoint's own changes. */
function compare({ view }: Dashboard, wanted: View['against']): void {
  view.setState(({ against }) => ({ against: against === wanted ? null : wanted }));
  view.move({ top: 0, left: 0 });
}

function toggle({ view }: Dashboard, fold: Fold): void {
  const { id } = fold.oldest;
  view.setState(({ unfolded }) => ({
    unfolded: fold.open ? unfolded.filter((each) => each !== id) : [...unfolded, id],
  }));
  view.move({ cursor: { ...view.place().cursor, key: keyOf(fold) } });
}

/** The keys of screen 4 that act on the checkpoint under the cursor. A fold stands for its newest. */
export function checkpointBindings(chosen: (dashboard: Dashboard) => TimelineItem | undefined): Binding[] {
  const onCheckpoint = (run: (dashboard: Dashboard, id: number) => Outcome): Pick<Binding, 'obstacle' | 'run'> => ({
    obstacle: (dashboard) => (checkpointOf(chosen(dashboard)) ? undefined : 'Put the cursor on a checkpoint (◆ or ◇).'),
    run: (dashboard) => {
      const checkpoint = checkpointOf(chosen(dashboard));
      return checkpoint && run(dashboard, checkpoint.id);
    },
  });
  return [
    {
      keys: ['o'],
      description: "Unfold a session's turns, or fold them again",
      hint: 'turns',
      obstacle: (dashboard) => (foldOf(chosen(dashboard)) ? undefined : 'Put the cursor on a run of turns (▸).'),
      run: (dashboard) => {
        const fold = foldOf(chosen(dashboard));
        if (fold) toggle(dashboard, fold);
      },
    },
    {
      keys: ['b'],
      description: 'Restore the checkpoint, after a preview',
      hint: 'restore',
      ...onCheckpoint(askToRestore),
    },
    {
      keys: ['s'],
      description: 'Show what has changed since the checkpoint, or stop',
      hint: 'since',
      ...onCheckpoint((dashboard) => compare(dashboard, 'worktree')),
    },
    {
      keys: ['m'],
      description: 'Mark the checkpoint to compare others with it, or unmark it',
      hint: 'mark',
      ...onCheckpoint(compare),
    },
    {
      keys: ['f'],
      description: 'Restore chosen files from the checkpoint',
      hint: 'files',
      ...onCheckpoint(askWhichFiles),
    },
  ];
}
