import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Conversation } from '../../domain/session.ts';
import { providerHome } from '../log-folder.ts';
import type { Env } from '../provider.ts';
import { currentRollouts, listRollouts, type Rollout, rolloutsBeside } from './rollouts.ts';

/** Codex resumes a compressed log as it is, and an archived one after asking the user. A rewind moves to a new file. */
export function findLog({ nativeId, logPath }: Conversation, env: Env): string | undefined {
  const home = providerHome(env, 'CODEX_HOME', '.codex');
  const folders = [join(home, 'sessions'), join(home, 'archived_sessions')];
  const current = (rollouts: Rollout[]): string | undefined =>
    currentRollouts(rollouts.filter((rollout) => rollout.nativeId === nativeId))[0]?.logPath;
  if (logPath && folders.some((folder) => logPath.startsWith(folder + sep)) && existsSync(logPath)) {
    return current(rolloutsBeside(logPath, 'later')) ?? logPath;
  }
  return current(folders.flatMap((folder) => listRollouts(folder)));
}
