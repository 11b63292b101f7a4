import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Conversation } from '../../domain/session.ts';
import { listLogFolder, providerHome } from '../log-folder.ts';
import type { Env } from '../provider.ts';

export function findLog({ nativeId, logPath }: Conversation, env: Env): string | undefined {
  const sessions = join(providerHome(env, 'CODEX_HOME', '.codex'), 'sessions');
  if (logPath?.startsWith(sessions + sep) && existsSync(logPath)) return logPath;
  const endings = [`-${nativeId}.jsonl`, `-${nativeId}.jsonl.zst`];
  return listLogFolder(sessions, { recursive: true }).find((path) => endings.some((ending) => path.endsWith(ending)));
}
