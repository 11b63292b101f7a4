import { BatonError } from '../domain/errors.ts';
import { git } from './command.ts';

/** Null when Git is missing or does not run. */
export async function readGitVersion(): Promise<string | null> {
  try {
    return /\d+(\.\d+)+/.exec((await git(['--version'])).stdout.toString())?.[0] ?? null;
  } catch (error) {
    if (error instanceof BatonError) return null;
    throw error;
  }
}
