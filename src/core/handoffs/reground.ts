import { type Brief, composeReground } from '../../domain/brief/compose.ts';
import type { Project } from '../project/project.ts';
import { requireTask } from '../tasks/read.ts';
import { type FactOptions, gatherFacts } from './facts.ts';

export async function reground(project: Project, taskId: number | undefined, options: FactOptions): Promise<Brief> {
  return composeReground(await gatherFacts(project, requireTask(project, taskId), options));
}
