import { FollowUps } from './follow-ups.ts';
import { passagesOf } from './passages.ts';
import { type Ranked, rankPassages } from './rank.ts';
import type { Turn } from './turns.ts';
import { Vocabulary } from './vocabulary.ts';

/** What the logs hold, ready to be chosen from. */
export interface Recall {
  turns: readonly Turn[];
  passages: Ranked[];
  followUps: FollowUps;
  vocabulary: Vocabulary;
}

export function recallTurns(turns: readonly Turn[], goal: string): Recall {
  const vocabulary = new Vocabulary();
  const passages = rankPassages(passagesOf(turns, vocabulary), turns.length, goal, vocabulary);
  return { turns, passages, followUps: new FollowUps(passages), vocabulary };
}
