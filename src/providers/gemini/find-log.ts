import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import type { Conversation } from '../../domain/session.ts';
import type { Env } from '../provider.ts';
import { geminiHome, listLogs, listProjectFolders, readHead, readNativeId } from './folders.ts';

/** More than a log holds before its first turn. */
const OPENING_BYTES = 512 * 1024;
const TURN = /"type": ?"user", ?"content": ?(?!\[\{"text":"<(?:session|hook)_context>)/;

export function findLog({ nativeId, logPath }: Conversation, env: Env): string | undefined {
  if (logPath?.startsWith(geminiHome(env) + sep) && existsSync(logPath)) return logPath;
  return listProjectFolders(env)
    .flatMap((folder) => listLogs(folder, nativeId))
    .find((path) => readNativeId(path) === nativeId && hasTurn(path));
}

/** Gemini writes a log at every start, a resume included, and cannot resume one in which nothing was said. */
export function hasTurn(logPath: string): boolean {
  const head = readHead(logPath, OPENING_BYTES);
  return head.length === OPENING_BYTES || TURN.test(head.toString('latin1'));
}
