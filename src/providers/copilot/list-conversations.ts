import { basename, join } from 'node:path';
import type { NativeConversation } from '../../domain/log/events.ts';
import { type Catalog, discover, type Origin } from '../log/discover.ts';
import type { LogFile } from '../log/file.ts';
import { findInLog } from '../log/lines.ts';
import { asText, timeOf } from '../log/record.ts';
import { listLogFolder } from '../log-folder.ts';
import type { ConversationQuery, Env } from '../provider.ts';
import { conversationsFolder, LOG_FILE } from './folders.ts';
import { wordsOf } from './records.ts';

const NATIVE_ID = /^\w[\w-]*$/;

const CATALOG: Catalog = {
  provider: 'copilot',
  readOrigin,
  readFirstRequest: (_path, file) => findInLog(file, /"user\.message"/, wordsOf),
  isActivity: ({ type }) => /^(?:user\.|assistant\.|tool\.|session\.error$)/.test(asText(type)),
};

export function listConversations(root: string, env: Env, query: ConversationQuery): Promise<NativeConversation[]> {
  const names = listLogFolder(conversationsFolder(env))
    .map((folder) => ({ nativeId: basename(folder), logPath: join(folder, LOG_FILE) }))
    .filter(({ nativeId }) => NATIVE_ID.test(nativeId));
  return discover(CATALOG, names, root, query);
}

async function readOrigin(file: LogFile): Promise<Origin | undefined> {
  const start = await findInLog(file, /"session\.start"/, (record) =>
    record.type === 'session.start' ? record : undefined,
  );
  const cwd = asText(start?.data?.context?.cwd);
  return start && cwd ? { cwd, startedAt: timeOf(start) } : undefined;
}
