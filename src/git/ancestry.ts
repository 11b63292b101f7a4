import type { Location } from '../domain/location.ts';
import { lookUp, readGit } from './command.ts';
import { requireHash } from './hash.ts';

export async function isShallow(location: Location): Promise<boolean> {
  return (await readGit(location, ['rev-parse', '--is-shallow-repository'])).trim() === 'true';
}

/** Empty in a shallow clone, whose oldest commits only look like roots. */
export async function readRootCommits(location: Location, commit: string): Promise<string[]> {
  if (await isShallow(location)) return [];
  return (await readGit(location, ['rev-list', '--max-parents=0', requireHash(commit), '--'])).trim().split('\n');
}

export async function isOnRemoteBranch(location: Location, commit: string): Promise<boolean> {
  return (
    (await readGit(location, ['rev-list', '--max-count=1', requireHash(commit), '--not', '--remotes', '--'])) === ''
  );
}

export async function isAncestor(location: Location, commit: string, descendant: string): Promise<boolean> {
  return (
    (await lookUp(location, ['merge-base', '--is-ancestor', requireHash(commit), requireHash(descendant)])) !== null
  );
}
