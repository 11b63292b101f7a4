import type { CommitsSince, RepoStatus } from '../../domain/repo.ts';
import type { Task } from '../../domain/task.ts';
import { readCommitsSince } from '../../git/commits.ts';
import { readStatus } from '../../git/status.ts';
import type { Project } from '../project/project.ts';

const COMMIT_LIMIT = 200;

/** Null in a plain folder. */
export async function readRepoStatus({ location }: Project): Promise<RepoStatus | null> {
  return location.git ? readStatus(location) : null;
}

/** What was committed since the task began. Null in a plain folder. */
export async function readTaskCommits(
  { location }: Project,
  task: Pick<Task, 'baseCommit'>,
): Promise<CommitsSince | null> {
  return location.git ? readCommitsSince(location, task.baseCommit, COMMIT_LIMIT) : null;
}
