import { Project } from '../project/project.ts';
import { isTidyingDue } from './tidy.ts';
import { checkpointTurn } from './turn.ts';

/** What a detached baton does. Every chore ends with the default retention, if that is due. */
export async function runChore(chore: string, root: string): Promise<void> {
  const project = new Project(root);
  try {
    if (chore === 'turn') await checkpointTurn(project);
    if (isTidyingDue(project)) await (await import('./prune.ts')).pruneCheckpoints(project);
  } finally {
    project.close();
  }
}
