import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Conversation } from '../../domain/session.ts';
import { listLogFolder, providerHome } from '../log-folder.ts';
import type { Env } from '../provider.ts';

/** Codex resumes a compressed log as it is, and an archived one after asking the user. */
export function findLog({ nativeId, logPath }: Conversation, env: Env): string | undefined {
  const home = providerHome(env, 'CODEX_HOME', '.codex');
  const folders = [join(home, 'sessions'), join(home, 'archived_sessions')];
  if (logPath && folders.some((folder) => logPath.startsWith(folder + sep)) && existsSync(logPath)) return logPath;
  return folders
    .flatMap((folder) => listLogFolder(folder, { recursive: true }))
    .find((path) => path.endsWith(`-${nativeId}.jsonl`) || path.endsWith(`-${nativeId}.jsonl.zst`));
}
