import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { NativeConversation } from '../../domain/log/events.ts';
import { type Catalog, discover, insideTest, peek } from '../log/discover.ts';
import { findInLog } from '../log/lines.ts';
import { asText, parseRecord } from '../log/record.ts';
import type { ConversationQuery, Env } from '../provider.ts';
import { dataFolder, logPathOf, NATIVE_ID } from './folders.ts';
import { timeOfStep, wordsOf } from './steps.ts';

const LONGEST_INDEX = 4 * 1024 * 1024;

export async function listConversations(
  root: string,
  env: Env,
  query: ConversationQuery,
): Promise<NativeConversation[]> {
  if (!existsSync(join(dataFolder(env), 'brain'))) return [];
  const workspaces = await readWorkspaces(env);
  const isInside = insideTest(root);
  const catalog: Catalog = {
    provider: 'antigravity',
    readOrigin: async (file, { nativeId }) => ({
      cwd: workspaces.get(nativeId) ?? '',
      startedAt: (await findInLog(file, /"created_at"/, timeOfStep)) ?? null,
    }),
    readFirstRequest: (_path, file) => findInLog(file, /"USER_INPUT"/, (step) => wordsOf(step) || undefined),
    isActivity: ({ source, type }) => source !== 'SYSTEM' || type === 'ERROR_MESSAGE',
    timeField: 'created_at',
  };
  const names = [...workspaces]
    .filter(([nativeId, cwd]) => NATIVE_ID.test(nativeId) && (query.nativeId !== undefined || isInside(cwd)))
    .map(([nativeId]) => ({ nativeId, logPath: logPathOf(nativeId, env) }));
  return discover(catalog, names, root, query);
}

/** A log does not name its folder. The history of typed prompts does, and so does the list of each folder's latest. */
async function readWorkspaces(env: Env): Promise<Map<string, string>> {
  const workspaces = new Map<string, string>();
  const note = (nativeId: unknown, cwd: unknown): undefined => {
    if (asText(cwd) && !workspaces.has(asText(nativeId))) workspaces.set(asText(nativeId), asText(cwd));
  };
  await peek(join(dataFolder(env), 'history.jsonl'), (file) =>
    findInLog(file, /"conversationId"/, ({ conversationId, workspace }) => note(conversationId, workspace)),
  );
  const latest = await peek(join(dataFolder(env), 'cache/last_conversations.json'), async (file) =>
    parseRecord(file.read(0, LONGEST_INDEX).toString()),
  );
  for (const [cwd, nativeId] of Object.entries(latest ?? {})) note(nativeId, cwd);
  return workspaces;
}
