import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { systemCode } from '../../domain/errors.ts';
import type { Conversation } from '../../domain/session.ts';
import type { LogName } from '../log/discover.ts';
import { listLogFolder, providerHome } from '../log-folder.ts';
import type { Env } from '../provider.ts';

const LOG_NAME = /^[\dTZ-]+_(\w[\w-]*)\.jsonl$/;

export function agentFolder(env: Env): string {
  return providerHome(env, 'PI_CODING_AGENT_DIR', '.pi/agent');
}

/** One for each working folder, unless the user has chosen one for all. */
export function listSessionFolders(env: Env): string[] {
  const chosen = env.PI_CODING_AGENT_SESSION_DIR;
  return chosen ? [resolve(chosen)] : listLogFolder(join(agentFolder(env), 'sessions'));
}

export function listLogs(folder: string): LogName[] {
  try {
    return readdirSync(folder).flatMap((name) => {
      const nativeId = LOG_NAME.exec(name)?.[1];
      return nativeId ? { nativeId, logPath: `${folder}/${name}` } : [];
    });
  } catch (error) {
    if (['ENOTDIR', 'ENOENT', 'EACCES'].includes(systemCode(error) ?? '')) return [];
    throw error;
  }
}

/** pi resumes a log by its path, wherever that is. */
export function findLog({ nativeId, logPath }: Conversation, env: Env): string | undefined {
  if (logPath && existsSync(logPath)) return logPath;
  return listSessionFolders(env)
    .flatMap(listLogs)
    .find((log) => log.nativeId === nativeId)?.logPath;
}
