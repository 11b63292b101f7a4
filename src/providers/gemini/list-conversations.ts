import type { NativeConversation } from '../../domain/log/events.ts';
import { type Catalog, discover, insideTest, type LogName } from '../log/discover.ts';
import { findInLog } from '../log/lines.ts';
import { timeOf } from '../log/record.ts';
import type { ConversationQuery, Env } from '../provider.ts';
import { listLogs, listProjectFolders, projectFolderOf, readNativeId, readProjectRoot } from './folders.ts';
import { apiErrorOf, isFromModel, wordsOf } from './messages.ts';

const CATALOG: Catalog = {
  provider: 'gemini',
  async readOrigin(file, { logPath }) {
    const cwd = readProjectRoot(projectFolderOf(logPath));
    const header = await findInLog(file, /"sessionId"/, (record) => record);
    return cwd && header?.kind !== 'subagent'
      ? { cwd, startedAt: timeOf({ timestamp: header?.startTime }) }
      : undefined;
  },
  readFirstRequest: (_path, file) => findInLog(file, /"type": ?"user"/, (message) => wordsOf(message)?.text),
  isActivity: (message) => isFromModel(message) || wordsOf(message) !== undefined || apiErrorOf(message) !== '',
};

export function listConversations(root: string, env: Env, query: ConversationQuery): Promise<NativeConversation[]> {
  const isInside = insideTest(root);
  const names = listProjectFolders(env)
    .filter((folder) => query.nativeId !== undefined || isInside(readProjectRoot(folder) ?? '/'))
    .flatMap((folder) => listLogs(folder, query.nativeId))
    .flatMap((logPath): LogName | [] => {
      const nativeId = readNativeId(logPath);
      return nativeId ? { nativeId, logPath } : [];
    });
  return discover(CATALOG, names, root, query);
}
