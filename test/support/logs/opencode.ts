import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Todo } from '../../../src/domain/log/events.ts';
import { type LogOptions, LogWriter } from './writer.ts';

const SCHEMA = `
  PRAGMA journal_mode = WAL;
  CREATE TABLE IF NOT EXISTS session (id PRIMARY KEY, parent_id, directory, revert, time_created, time_archived);
  CREATE TABLE IF NOT EXISTS message (id PRIMARY KEY, session_id, time_created, time_updated, data);
  CREATE TABLE IF NOT EXISTS part (id PRIMARY KEY, message_id, data);
  CREATE INDEX IF NOT EXISTS by_session ON message (session_id, time_created, id);
  CREATE INDEX IF NOT EXISTS by_message ON part (message_id, id);`;
const TOKENS = { input: 100, output: 8, reasoning: 2, cache: { read: 50, write: 5 } };

/** The rows of OpenCode 1.19, with the columns that baton reads. */
export class OpenCodeLog extends LogWriter {
  readonly file: string;
  readonly path: string;
  /** Makes this a subagent's conversation. */
  parentId: string | null = null;
  private readonly messages: { id: string; time: number; data: string; parts: string[] }[] = [];
  private readonly turns: number[] = [];
  private firstUndone: number | undefined;
  private pendingBrief: object[] = [];

  constructor(options: LogOptions) {
    super({ ...options, id: options.id ?? `ses_${randomUUID().replaceAll('-', 'X').slice(0, 26)}` });
    this.file = join(options.home, '.local/share/opencode/opencode.db');
    this.path = `${this.file}#${this.id}`;
  }

  user(text: string) {
    this.messages.length = this.firstUndone ?? this.messages.length;
    this.firstUndone = undefined;
    this.turns.push(this.messages.length);
    return this.message({ role: 'user' }, ...this.pendingBrief.splice(0), { type: 'text', text });
  }

  midTurn(text: string) {
    this.answer({ time: { created: this.time, completed: this.time + 2 } });
    return this.message({ role: 'user' }, { type: 'text', text });
  }

  agent(text: string) {
    return this.answer({ finish: 'stop' }, { type: 'text', text });
  }

  edit(path: string, { failed = false } = {}) {
    const failure = failed && { status: 'error', error: 'Could not find oldString in the file.' };
    return this.call('edit', { input: { filePath: this.absolute(path) }, ...failure });
  }

  read(path: string, output: string) {
    return this.call('read', { input: { filePath: this.absolute(path) }, output });
  }

  run(command: string, exit = 0, output = '') {
    return this.call('bash', { input: { command }, output: output || '(no output)', metadata: { exit } });
  }

  unfinished(action: 'run' | 'edit', subject: string) {
    const input = action === 'run' ? { command: subject } : { filePath: this.absolute(subject) };
    return this.call(action === 'run' ? 'bash' : 'edit', { status: 'running', input });
  }

  plan(todos: Todo[]) {
    return this.call('todowrite', { input: { todos: todos.map(({ text, status }) => ({ content: text, status })) } });
  }

  compact(text: string) {
    this.message({ role: 'user' }, { type: 'compaction', auto: false });
    return this.answer({ summary: true, finish: 'stop' }, { type: 'text', text });
  }

  /** It is stored with the user's next message. */
  brief(text: string) {
    this.pendingBrief = [{ type: 'text', text, synthetic: true }];
    return this;
  }

  interrupt() {
    return this.fail('MessageAbortedError', { message: 'Aborted' });
  }

  rewind(turns: number) {
    [this.firstUndone] = this.turns.splice(-turns);
    return this;
  }

  limit(resetsAt: string | Date) {
    const responseHeaders = { 'retry-after': `${(new Date(resetsAt).getTime() - this.time) / 1000}` };
    return this.fail('APIError', { statusCode: 429, responseHeaders, responseBody: '{"code":"insufficient_quota"}' });
  }

  fail(name: string, data: object) {
    return this.answer({ tokens: undefined, cost: 0, error: { name, data } });
  }

  call(tool: string, state: object) {
    return this.answer({ finish: 'tool-calls' }, { type: 'tool', tool, state: { status: 'completed', ...state } });
  }

  /** Stores any text as a message. */
  override raw(data: string, parts: string[] = []) {
    this.messages.push({ id: `msg_${randomUUID()}`, time: this.time++, data, parts });
    this.bytes += Buffer.byteLength(data + parts.join(''));
    return this;
  }

  override save() {
    mkdirSync(dirname(this.file), { recursive: true });
    const db = new Sqlite(this.file).exec(SCHEMA).exec('BEGIN');
    const revert =
      this.firstUndone === undefined ? null : JSON.stringify({ messageID: this.messages[this.firstUndone].id });
    const session = [this.id, this.parentId, this.cwd, revert, Date.parse(this.startedAt)];
    db.prepare('REPLACE INTO session VALUES (?, ?, ?, ?, ?, NULL)').run(session);
    db.prepare('DELETE FROM message WHERE session_id = ?').run(this.id);
    const insertMessage = db.prepare('INSERT INTO message VALUES (?, ?, ?, ?, ?)');
    const insertPart = db.prepare('REPLACE INTO part VALUES (?, ?, ?)');
    for (const { id, time, data, parts } of this.messages) {
      insertMessage.run(id, this.id, time, time, data);
      for (const [place, part] of parts.entries()) insertPart.run(`${id}_${place}`, id, part);
    }
    db.exec('COMMIT').close();
    return this;
  }

  private answer(fields: object, ...parts: object[]) {
    const time = { created: this.time, completed: this.time };
    return this.message(
      { role: 'assistant', path: { cwd: this.cwd }, cost: 0.25, tokens: TOKENS, time, ...fields },
      ...parts,
    );
  }

  private message(fields: object, ...parts: object[]) {
    const data = JSON.stringify({ time: { created: this.time }, ...fields });
    return this.raw(
      data,
      parts.map((part) => JSON.stringify(part)),
    );
  }
}
