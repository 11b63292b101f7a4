import { closeSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemCode } from '../../domain/errors.ts';
import { listLogFolder, providerHome } from '../log-folder.ts';
import type { Env } from '../provider.ts';

const LOG_NAME = /^session-.*\.jsonl$/;
const HEADER = /^\ufeff?\{ ?"sessionId": ?"(\w[\w-]*)"/;
const HEADER_BYTES = 128;
/** A log's name ends in this much of its id. */
const SHORT_ID = 8;

/** The variable stands for the home folder, not for `.gemini` itself. */
export function geminiHome(env: Env): string {
  return join(providerHome(env, 'GEMINI_CLI_HOME', ''), '.gemini');
}

/** Gemini keeps one for each folder that it was started in. */
export function listProjectFolders(env: Env): string[] {
  return listLogFolder(join(geminiHome(env), 'tmp'));
}

/** The folder that Gemini was started in. Its logs hold only a hash of that. */
export function readProjectRoot(projectFolder: string): string | undefined {
  return unlessMissing(() => readFileSync(join(projectFolder, '.project_root'), 'utf8').trim());
}

export function projectFolderOf(logPath: string): string {
  return dirname(dirname(logPath));
}

/** Only those whose id may begin with `idStart`. Subagents' logs lie a folder deeper. */
export function listLogs(projectFolder: string, idStart = ''): string[] {
  const chats = join(projectFolder, 'chats');
  return (unlessMissing(() => readdirSync(chats)) ?? [])
    .filter((name) => LOG_NAME.test(name) && name.includes(`-${idStart.slice(0, SHORT_ID)}`))
    .map((name) => `${chats}/${name}`);
}

export function readNativeId(logPath: string): string | undefined {
  return HEADER.exec(readHead(logPath, HEADER_BYTES).toString())?.[1];
}

/** Empty for a log that is gone. */
export function readHead(logPath: string, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  const read = unlessMissing(() => {
    const descriptor = openSync(logPath, 'r');
    try {
      return readSync(descriptor, bytes, 0, length, 0);
    } finally {
      closeSync(descriptor);
    }
  });
  return bytes.subarray(0, read ?? 0);
}

function unlessMissing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR', 'EACCES'].includes(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}
