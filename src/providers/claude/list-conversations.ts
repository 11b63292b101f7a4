import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { systemCode } from '../../domain/errors.ts';
import type { NativeConversation } from '../../domain/log/events.ts';
import {
  type Catalog,
  discover,
  insideTest,
  type LogName,
  leadsInside,
  type Origin,
  spellings,
} from '../log/discover.ts';
import type { LogFile } from '../log/file.ts';
import { findInLog } from '../log/lines.ts';
import { asText, timeOf } from '../log/record.ts';
import { listLogFolder, providerHome } from '../log-folder.ts';
import type { ConversationQuery, Env } from '../provider.ts';
import { resultsOf, wordsOf } from './rows.ts';

/** Claude cuts a longer folder name here, and adds a hash. */
const LONGEST_NAME = 200;
const LOG_NAME = /^(?!agent-)\w[\w-]*\.jsonl$/;

const CATALOG: Catalog = {
  provider: 'claude',
  readOrigin,
  readFirstRequest: (_path, file) => findInLog(file, /"role": ?"user"|"queued_command"/, (row) => wordsOf(row)?.text),
  isActivity: (row) =>
    row.type === 'assistant'
      ? row.message?.model !== '<synthetic>' || row.isApiErrorMessage === true
      : resultsOf(row).length > 0 || wordsOf(row) !== undefined,
};

export async function listConversations(
  root: string,
  env: Env,
  query: ConversationQuery,
): Promise<NativeConversation[]> {
  const projects = join(providerHome(env, 'CLAUDE_CONFIG_DIR', '.claude'), 'projects');
  const prefixes = spellings(root).map((path) => path.replace(/[^a-zA-Z0-9]/g, '-').slice(0, LONGEST_NAME));
  const isInside = insideTest(root);
  const names: LogName[][] = [];
  for (const folder of listLogFolder(projects)) {
    const logs = listLogs(folder);
    // A name that fits proves nothing, as `a-b` and `a/b` share one. One that does not may be a link's.
    const fits = query.nativeId !== undefined || prefixes.some((prefix) => basename(folder).startsWith(prefix));
    if (fits || (await leadsInside(CATALOG, logs, isInside))) names.push(logs);
  }
  return discover(CATALOG, names.flat(), root, query);
}

function listLogs(folder: string): LogName[] {
  try {
    return readdirSync(folder)
      .filter((name) => LOG_NAME.test(name))
      .map((name) => ({ nativeId: name.slice(0, -'.jsonl'.length), logPath: `${folder}/${name}` }));
  } catch (error) {
    if (['ENOTDIR', 'ENOENT', 'EACCES'].includes(systemCode(error) ?? '')) return [];
    throw error;
  }
}

/** Later rows have the folder that the agent's shell has moved to. */
async function readOrigin(file: LogFile): Promise<Origin | undefined> {
  const row = await findInLog(file, /"cwd"/, (candidate) => (asText(candidate.cwd) ? candidate : undefined));
  return row && !row.isSidechain ? { cwd: row.cwd, startedAt: timeOf(row) } : undefined;
}
