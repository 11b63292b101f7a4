import { asBatonError } from '../../domain/errors.ts';
import { readHead } from '../../git/status.ts';
import type { Project } from '../project/project.ts';

/** The commit that a task beginning now is measured from. A task can begin without Git installed. */
export async function readBaseCommit({ location }: Project): Promise<string | null> {
  if (!location.git) return null;
  try {
    return (await readHead(location)).head;
  } catch (error) {
    if (asBatonError(error).code === 'git_missing') return null;
    throw error;
  }
}
