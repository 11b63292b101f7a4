import { existsSync } from 'node:fs';
import type { NativeConversation } from '../../domain/log/events.ts';
import { boundRequest, insideTest } from '../log/discover.ts';
import { pathInDatabase } from '../log/location.ts';
import { parseRecord } from '../log/record.ts';
import type { ConversationQuery, Env } from '../provider.ts';
import { type Database, databaseFile, queryDatabase } from './database.ts';
import { partReader, textOf } from './parts.ts';

interface SessionRow {
  id: string;
  directory: string;
  started: number;
  updated: number;
}

// A session's own time also moves when it is renamed, and stands still while a request fails.
// Subagents have a parent. Ids have both letter cases, and the user may type either.
const SESSIONS = `
  SELECT id, directory, time_created AS started,
    (SELECT time_updated FROM message WHERE session_id = session.id ORDER BY time_created DESC LIMIT 1) AS updated
  FROM session
  WHERE parent_id IS NULL AND updated > @after
    AND iif(@prefix IS NULL, time_archived IS NULL, instr(lower(id), lower(@prefix)) = 1)
  ORDER BY updated DESC`;

export async function listConversations(
  root: string,
  env: Env,
  query: ConversationQuery,
): Promise<NativeConversation[]> {
  const file = databaseFile(env);
  // A database that cannot be read must not hide the other providers' conversations.
  return (existsSync(file) && queryDatabase(file, (db) => selectConversations(db, root, query))) || [];
}

function selectConversations(db: Database, root: string, query: ConversationQuery): NativeConversation[] {
  const { limit = Number.POSITIVE_INFINITY, updatedAfter, nativeId, accept } = query;
  const isInside = nativeId === undefined ? insideTest(root) : () => true;
  const filter = { after: updatedAfter ? Date.parse(updatedAfter) : 0, prefix: nativeId ?? null };
  const readFirstRequest = firstRequestReader(db);
  const found: NativeConversation[] = [];
  for (const { id, directory, started, updated } of db.prepare<[object], SessionRow>(SESSIONS).iterate(filter)) {
    if (found.length >= limit) break;
    if (!isInside(directory) || accept?.(directory, id) === false) continue;
    const firstRequest = readFirstRequest(id);
    if (!firstRequest) continue;
    found.push({
      provider: 'opencode',
      nativeId: id,
      logPath: pathInDatabase(db.name, id),
      cwd: directory,
      startedAt: new Date(started).toISOString(),
      updatedAt: new Date(updated).toISOString(),
      firstRequest: boundRequest(firstRequest),
    });
  }
  return found;
}

function firstRequestReader(db: Database): (nativeId: string) => string | undefined {
  const readParts = partReader(db);
  const messages = db.prepare<[string], { id: string; data: string }>(
    'SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id',
  );
  return (nativeId) => {
    for (const { id, data } of messages.iterate(nativeId)) {
      const text = parseRecord(data)?.role === 'user' && textOf(readParts(id));
      if (text) return text;
    }
    return undefined;
  };
}
