import { randomUUID } from 'node:crypto';
import { mkdirSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Todo } from '../../../src/domain/log/events.ts';
import { type LogOptions, LogWriter } from './writer.ts';

export class CopilotLog extends LogWriter {
  readonly path: string;
  private parentId: string | null = null;
  private calls = 0;
  /** Where each message of the user's begins. */
  private readonly turnStarts: number[] = [];

  constructor(options: LogOptions) {
    super(options);
    this.path = join(options.home, '.copilot/session-state', this.id, 'events.jsonl');
    const context = { cwd: this.cwd, gitRoot: this.cwd, branch: this.branch };
    this.event('session.start', { sessionId: this.id, version: 1, startTime: this.startedAt, context });
  }

  event(type: string, data: object, envelope: object = {}): this {
    const { parentId } = this;
    this.parentId = randomUUID();
    return this.write({ type, data, ...envelope, id: this.parentId, timestamp: this.tick(), parentId });
  }

  user(content: string): this {
    this.turnStarts.push(this.bytes);
    return this.event('user.message', { content, messageId: randomUUID(), delivery: 'idle' });
  }

  midTurn(content: string): this {
    return this.event('user.message', { content, messageId: randomUUID(), delivery: 'steering' });
  }

  agent(content: string): this {
    this.event('session.usage_record', { usage: { inputTokens: 100, outputTokens: 10, cacheReadTokens: 60 } });
    return this.event('assistant.message', { messageId: randomUUID(), content, toolRequests: [] });
  }

  /** Without `outcome`, the call never ends. */
  call(toolName: string, input: unknown, outcome?: object): this {
    const toolCallId = `call_${++this.calls}`;
    const toolRequests = [{ toolCallId, name: toolName, arguments: input, type: 'function' }];
    this.event('assistant.turn_start', {}).event('assistant.message', {
      messageId: randomUUID(),
      content: '',
      toolRequests,
    });
    this.event('tool.execution_start', { toolCallId, toolName, arguments: input });
    return outcome
      ? this.event('tool.execution_complete', { toolCallId, ...outcome }).event('assistant.turn_end', {})
      : this;
  }

  edit(relative: string, { failed = false } = {}): this {
    const path = this.absolute(relative);
    const outcome = failed
      ? { success: false, error: { message: 'No match found', code: 'failure' } }
      : { fileEdits: [{ path, kind: 'edit' }], success: true, result: { content: `File ${path} updated.` } };
    return this.call('edit', { path, old_str: 'a', new_str: 'b' }, outcome);
  }

  read(path: string, content: string): this {
    return this.call('view', { path: this.absolute(path) }, { success: true, result: { content } });
  }

  run(command: string, exitCode = 0, output = ''): this {
    const content = `${output}\n<shellId: 0 completed with exit code ${exitCode}>`;
    return this.call('bash', { command }, { shellExecution: { exitCode }, success: true, result: { content } });
  }

  unfinished(action: 'run' | 'edit', subject: string): this {
    return action === 'run'
      ? this.call('bash', { command: subject })
      : this.call('edit', { path: this.absolute(subject) });
  }

  plan(todos: Todo[]): this {
    const inserts = todos.map(({ text, status }) => {
      const values = [text, status === 'completed' ? 'done' : status].map(
        (value) => `'${value.replaceAll("'", "''")}'`,
      );
      return `INSERT INTO todos (title, status) VALUES (${values});`;
    });
    const query = ['DELETE FROM todos;', ...inserts].join('\n');
    mkdirSync(dirname(this.path), { recursive: true });
    new Sqlite(join(dirname(this.path), 'session.db'))
      .exec(`CREATE TABLE IF NOT EXISTS todos (id TEXT PRIMARY KEY, title TEXT, status TEXT); ${query}`)
      .close();
    return this.call('sql', { query }, { success: true, result: { content: `${todos.length} row(s) inserted.` } });
  }

  compact(summaryContent: string): this {
    return this.event('session.compaction_complete', { success: true, outcome: 'applied', summaryContent });
  }

  brief(additionalContext: string): this {
    return this.event('hook.end', { hookType: 'sessionStart', success: true, output: { additionalContext } });
  }

  interrupt(): this {
    return this.event('abort', { reason: 'user_initiated' });
  }

  rewind(turns: number): this {
    this.save();
    [this.bytes] = this.turnStarts.splice(-turns);
    truncateSync(this.path, this.bytes);
    return this;
  }

  /** Copilot does not log when it resets. */
  limit(): this {
    return this.event('session.error', {
      errorType: 'quota',
      errorCode: 'quota_exceeded',
      message: 'No quota is left.',
    });
  }
}
