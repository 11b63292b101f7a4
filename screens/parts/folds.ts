import type { Moment } from '../../src/core/project/history.ts';
import type { Checkpoint } from '../../src/domain/checkpoint.ts';

/** A run of automatic checkpoints, each taken after a turn of one session. */
export interface Fold {
  type: 'fold';
  at: string;
  newest: Checkpoint;
  /** It names the fold, since later turns join at the other end. */
  oldest: Checkpoint;
  size: number;
  open: boolean;
}

export type Turn = Extract<Moment, { type: 'checkpoint' }> & { fold?: Fold };

const isTurn = (item: { type: string } | undefined): item is Turn =>
  item?.type === 'checkpoint' && (item as Turn).checkpoint.kind === 'turn';

/** `items` is newest first. An open fold is followed by its turns. */
export function foldTurns<Item extends { type: string }>(
  items: readonly Item[],
  unfolded: readonly number[],
): (Item | Fold | Turn)[] {
  const folded: (Item | Fold | Turn)[] = [];
  let run: Turn[] = [];
  const endRun = (): void => {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last) return;
    if (first === last) folded.push(first);
    else {
      const [newest, oldest] = [first.checkpoint, last.checkpoint];
      const open = unfolded.includes(oldest.id);
      const fold: Fold = { type: 'fold', at: first.at, newest, oldest, size: run.length, open };
      folded.push(fold);
      if (open) for (const turn of run) folded.push({ ...turn, fold });
    }
    run = [];
  };
  for (const item of items) {
    if (!isTurn(item) || item.checkpoint.sessionId !== run[0]?.checkpoint.sessionId) endRun();
    if (isTurn(item)) run.push(item);
    else folded.push(item);
  }
  endRun();
  return folded;
}
