import { type Brief, composeReground } from '../../domain/brief/compose.ts';
import type { Project } from '../project/project.ts';
import { requireTask } from '../tasks/read.ts';
import { type FactOptions, gatherFacts } from './facts.ts';

export interface RegroundOptions extends Pick<FactOptions, 'tools' | 'conversation'> {
  /** The reader is a launched session, so whatever branch it is on was its own choice or the user's. */
  bound?: boolean;
}

export async function reground(project: Project, taskId: number | undefined, options: RegroundOptions): Promise<Brief> {
  const facts = await gatherFacts(project, requireTask(project, taskId), { ...options, acceptBranch: options.bound });
  return composeReground(facts);
}
