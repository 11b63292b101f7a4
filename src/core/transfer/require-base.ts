import { BatonError } from '../../domain/errors.ts';
import { shortHash } from '../../domain/repo.ts';
import type { Parcel } from '../../domain/transfer/parcel.ts';
import { isAncestor, isShallow, readRootCommits } from '../../git/ancestry.ts';
import { hasCommit } from '../../git/commits.ts';
import type { Project } from '../project/project.ts';

function otherRepository(reason: string): BatonError {
  const hint = 'Import it in a clone of the repository that it was made in. Nothing was changed.';
  return new BatonError('other_repository', `The export comes from another repository: ${reason}.`, hint);
}

async function isForeign({ location }: Project, roots: string[], head: string | null): Promise<boolean> {
  if (head === null || roots.length === 0 || (await isShallow(location))) return false;
  const own = await readRootCommits(location, head);
  if (roots.some((root) => own.includes(root))) return false;
  // HEAD may be on a branch with a history of its own.
  return !(await hasCommit(location, roots.at(-1) as string));
}

/** Refuses a parcel whose commit is not here. Returns a doubt that only the user can settle, if there is one. */
export async function requireBase(
  project: Project,
  { base }: Parcel,
  here: { head: string | null; knowsTask: boolean },
): Promise<string | null> {
  const { location } = project;
  if (base.head === null) {
    if (here.head === null || here.knowsTask) return null;
    return 'The export rests on no commit, so nothing shows that it belongs to this repository.';
  }
  if (!location.git) throw otherRepository('this is a plain folder');
  const commit = `commit ${shortHash(base.head)}${base.branch ? ` of branch ${base.branch}` : ''}`;
  if (!(await hasCommit(location, base.head))) {
    if (await isForeign(project, base.roots, here.head)) throw otherRepository('the two share no first commit');
    const fetch = (await isShallow(location)) ? 'git fetch --unshallow' : 'git fetch';
    const hint = `Push it on the other machine, run \`${fetch}\` here and check it out, then import again.`;
    throw new BatonError('missing_commit', `The export rests on ${commit}, which this clone lacks.`, hint);
  }
  if (here.head !== null && (await isAncestor(location, base.head, here.head))) return null;
  return `The export rests on ${commit}, which HEAD does not contain. Check it out or merge it first, or its committed work will be missing.`;
}
