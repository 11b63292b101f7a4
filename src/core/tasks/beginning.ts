import { asBatonError } from '../../domain/errors.ts';
import type { Task } from '../../domain/task.ts';
import { readHead } from '../../git/status.ts';
import type { Project } from '../project/project.ts';

/** Where a task that begins now is measured from. A task can begin without Git installed. */
export async function readBeginning({ location }: Project): Promise<Pick<Task, 'baseCommit' | 'branch'>> {
  try {
    const { head, branch } = await readHead(location);
    return { baseCommit: head, branch };
  } catch (error) {
    if (asBatonError(error).code === 'git_missing') return { baseCommit: null, branch: null };
    throw error;
  }
}
