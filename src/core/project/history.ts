import type { Checkpoint } from '../../domain/checkpoint.ts';
import type { Handoff } from '../../domain/handoff.ts';
import type { Session } from '../../domain/session.ts';
import { listCheckpoints } from '../checkpoints/read.ts';
import { listHandoffs } from '../handoffs/read.ts';
import type { ListOptions } from '../listing.ts';
import { listSessions } from '../sessions/read.ts';
import type { Project } from './project.ts';

export type Moment = { at: string } & (
  | { type: 'session'; session: Session }
  | { type: 'checkpoint'; checkpoint: Checkpoint }
  | { type: 'handoff'; handoff: Handoff }
);

/** Sessions, handoffs and checkpoints on one timeline, newest first. */
export function readHistory(project: Project, options: ListOptions = {}): Moment[] {
  // A launch writes all three at one instant; the sort is stable, so this order stands.
  const moments: Moment[] = [
    ...listSessions(project, options).map((session): Moment => ({ type: 'session', at: session.startedAt, session })),
    ...listHandoffs(project, options).map((handoff): Moment => ({ type: 'handoff', at: handoff.createdAt, handoff })),
    ...listCheckpoints(project, options).map(
      (checkpoint): Moment => ({ type: 'checkpoint', at: checkpoint.createdAt, checkpoint }),
    ),
  ];
  return moments.sort((a, b) => Number(a.at < b.at) - Number(a.at > b.at)).slice(0, options.limit);
}
