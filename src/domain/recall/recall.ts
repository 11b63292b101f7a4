import { FollowUps } from './follow-ups.ts';
import { passagesOf } from './passages.ts';
import { type Ranked, rankPassages } from './rank.ts';
import type { Turn } from './turns.ts';

/** What the logs hold, ready to be chosen from. */
export interface Recall {
  turns: readonly Turn[];
  passages: Ranked[];
  followUps: FollowUps;
}

export function recallTurns(turns: readonly Turn[], goal: string): Recall {
  const passages = rankPassages(passagesOf(turns), turns.length, goal);
  return { turns, passages, followUps: new FollowUps(passages) };
}
