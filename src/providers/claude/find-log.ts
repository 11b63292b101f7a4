import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Conversation } from '../../domain/session.ts';
import { listLogFolder, providerHome } from '../log-folder.ts';
import type { Env } from '../provider.ts';

/** Claude resumes from any project's folder, but never from another configuration folder. */
export function findLog({ nativeId, logPath }: Conversation, env: Env): string | undefined {
  const projects = join(providerHome(env, 'CLAUDE_CONFIG_DIR', '.claude'), 'projects');
  if (logPath?.startsWith(projects + sep) && existsSync(logPath)) return logPath;
  return listLogFolder(projects)
    .map((project) => join(project, `${nativeId}.jsonl`))
    .find(existsSync);
}
