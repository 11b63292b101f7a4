import { basename } from 'node:path';
import type { NativeConversation } from '../../domain/log/events.ts';
import { type Catalog, discover, insideTest, type LogName, leadsInside, spellings } from '../log/discover.ts';
import { findInLog } from '../log/lines.ts';
import { asText, timeOf } from '../log/record.ts';
import type { ConversationQuery, Env } from '../provider.ts';
import { wordsOf } from './entries.ts';
import { listLogs, listSessionFolders } from './find-log.ts';

const CATALOG: Catalog = {
  provider: 'pi',
  async readOrigin(file) {
    const header = await findInLog(file, /./, (entry) => entry);
    return header?.type === 'session' && asText(header.cwd)
      ? { cwd: header.cwd, startedAt: timeOf(header) }
      : undefined;
  },
  readFirstRequest: (_path, file) => findInLog(file, /"role": ?"user"/, (entry) => wordsOf(entry) || undefined),
  isActivity: (entry) => entry.type === 'message' && entry.message?.role !== 'system',
};

export async function listConversations(
  root: string,
  env: Env,
  query: ConversationQuery,
): Promise<NativeConversation[]> {
  const prefixes = spellings(root).map((path) => `-${path.replace(/[/\\:]/g, '-')}`);
  const isEverywhere = query.nativeId !== undefined || Boolean(env.PI_CODING_AGENT_SESSION_DIR);
  const isInside = insideTest(root);
  const names: LogName[][] = [];
  for (const folder of listSessionFolders(env)) {
    const logs = listLogs(folder);
    // A name that fits proves nothing, as `a-b` and `a/b` share one. One that does not may be a link's.
    const fits = isEverywhere || prefixes.some((prefix) => basename(folder).startsWith(prefix));
    if (fits || (await leadsInside(CATALOG, logs, isInside))) names.push(logs);
  }
  return discover(CATALOG, names.flat(), root, query);
}
