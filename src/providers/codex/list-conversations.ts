import { join } from 'node:path';
import type { NativeConversation } from '../../domain/log/events.ts';
import { type Catalog, discover, type Origin } from '../log/discover.ts';
import { type LogFile, withLog } from '../log/file.ts';
import { findInLog } from '../log/lines.ts';
import { asText, type LogRecord, parseRecord, timeOf } from '../log/record.ts';
import { providerHome } from '../log-folder.ts';
import type { ConversationQuery, Env } from '../provider.ts';
import { readHeader, withPast } from './history.ts';
import { messageOf, payloadOf } from './records.ts';
import { currentRollouts, listRollouts } from './rollouts.ts';

const HEAD_BYTES = 2048;
const SIDE_THREADS = /subagent|title|memory|guardian|review/;

const CATALOG: Catalog = {
  provider: 'codex',
  readOrigin,
  readFirstRequest,
  isActivity: (record) =>
    /_call(?:_output)?$|^task_complete$|^turn_aborted$/.test(asText(payloadOf(record).type)) ||
    messageOf(record) !== undefined,
};

/** An archived conversation is found only by its id. */
export function listConversations(root: string, env: Env, query: ConversationQuery): Promise<NativeConversation[]> {
  const home = providerHome(env, 'CODEX_HOME', '.codex');
  const folders = query.nativeId === undefined ? ['sessions'] : ['sessions', 'archived_sessions'];
  const rollouts = currentRollouts(folders.flatMap((folder) => listRollouts(join(home, folder))));
  return discover(
    CATALOG,
    rollouts.map(({ nativeId, logPath }) => ({ nativeId, logPath })),
    root,
    query,
  );
}

/** All projects share these folders, so most headers are read only to be passed over. */
async function readOrigin(file: LogFile): Promise<Origin | undefined> {
  const header = readHeaderStart(file) ?? (await readHeader(file));
  const { cwd, source, thread_source: purpose } = header;
  const isAside = source?.subagent || source?.internal || SIDE_THREADS.test(asText(purpose));
  return asText(cwd) && !isAside ? { cwd, startedAt: timeOf(header) } : undefined;
}

/** The fields before the model's instructions, which are some 20 KB. */
function readHeaderStart(file: LogFile): LogRecord | undefined {
  const head = file.read(0, HEAD_BYTES).toString();
  const header = parseRecord(`${head.slice(0, head.indexOf(',"base_instructions":'))}}}`)?.payload;
  return header?.cwd && header.source ? header : undefined;
}

async function readFirstRequest(logPath: string, rollout: LogFile): Promise<string | undefined> {
  return withLog(withPast(logPath, rollout, await readHeader(rollout)), (file) =>
    findInLog(file, /"role": ?"user"|"UserMessage"|"user_message"/, (record) => {
      const message = messageOf(record);
      return message?.role === 'user' ? message.text : undefined;
    }),
  );
}
