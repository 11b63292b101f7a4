import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Todo } from '../../../src/domain/log/events.ts';
import { type LogOptions, LogWriter } from './writer.ts';

const TOKENS = { input: 520, output: 7, cached: 400, thoughts: 3, tool: 0, total: 530 };

export class GeminiLog extends LogWriter {
  readonly path: string;
  private readonly turns: { id: string; text: string }[] = [];
  private serial = 0;

  constructor(options: LogOptions) {
    super(options);
    const projectHash = createHash('sha256').update(this.cwd).digest('hex');
    const folder = join(options.home, '.gemini/tmp', projectHash.slice(0, 12));
    const minute = this.startedAt.slice(0, 16).replace(':', '-');
    this.path = join(folder, 'chats', `session-${minute}-${this.id.slice(0, 8)}.jsonl`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, '.project_root'), this.cwd);
    this.write({
      sessionId: this.id,
      projectHash,
      startTime: this.startedAt,
      lastUpdated: this.startedAt,
      kind: 'main',
    });
    this.message('user', [{ text: '<session_context>\nThis is the Gemini CLI.\n</session_context>' }]);
  }

  user(text: string): this {
    this.turns.push({ id: this.message('user', [{ text }]).id, text });
    return this;
  }

  midTurn(text: string): this {
    this.message('user', [
      { text: `User steering update:\n<user_input>\n${text}\n</user_input>\nRe-evaluate the plan.` },
    ]);
    return this;
  }

  agent(text: string): this {
    this.answer(text);
    return this;
  }

  edit(path: string, { failed = false } = {}): this {
    const args = { file_path: path, old_string: 'old', new_string: 'new' };
    return this.call('replace', args, failed ? 'error' : 'success', 'Successfully modified file');
  }

  read(path: string, content: string): this {
    return this.call('read_file', { file_path: path }, 'success', content);
  }

  run(command: string, exitCode = 0, output = ''): this {
    const result = `Output: ${output || '(empty)'}${exitCode ? `\nExit Code: ${exitCode}` : ''}\nProcess Group PGID: 4242`;
    return this.call(
      'run_shell_command',
      { command },
      'success',
      `<untrusted_context>\n${result}\n</untrusted_context>`,
    );
  }

  unfinished(action: 'run' | 'edit', subject: string): this {
    if (action === 'run') return this.call('run_shell_command', { command: subject });
    return this.call('replace', { file_path: subject });
  }

  plan(todos: Todo[]): this {
    const args = { todos: todos.map(({ text, status }) => ({ description: text, status })) };
    return this.call('write_todos', args, 'success', 'Successfully updated the todo list.');
  }

  /** The last turn is kept, and written again under a new id. */
  compact(summary: string): this {
    const copy = (type: string, text: string) => {
      const id = randomUUID();
      this.write({ id, timestamp: this.tick(), type, content: [{ text }] });
      return id;
    };
    const removeIds = this.turns.map(({ id }) => id);
    this.write({ $set: { sessionId: this.id } });
    copy('user', `<state_snapshot>${summary}</state_snapshot>`);
    copy('gemini', 'Got it. Thanks for the additional context!');
    for (const turn of this.turns.slice(-1)) turn.id = copy('user', turn.text);
    return this.write({ $patch: { removeIds } });
  }

  brief(text: string): this {
    this.message('user', [{ text: `<session_context>\n${text}\n</session_context>` }]);
    return this;
  }

  interrupt(): this {
    this.message('info', 'Request cancelled.');
    return this;
  }

  rewind(turns: number): this {
    return turns > 0 && this.turns.length > 0 ? this.write({ $rewindTo: this.turns.splice(-turns)[0].id }) : this;
  }

  limit(resetsAt: string | Date): this {
    const wait = (new Date(resetsAt).getTime() - this.time) / 1000;
    this.message(
      'error',
      `[API Error: You have exhausted your capacity on this model. Your quota will reset after ${wait}s.]`,
    );
    return this;
  }

  /** The message is written anew at each change. Without a status, the call is left waiting. */
  call(name: string, args: object, status?: string, output?: string): this {
    const message = this.answer('');
    const call = { id: `${name}_${++this.serial}`, name, args };
    this.write({ ...message, toolCalls: [{ ...call, status: 'scheduled' }] });
    if (!status) return this;
    const result = [{ functionResponse: { id: call.id, name, response: { output } } }];
    this.write({ ...message, toolCalls: [{ ...call, status, result }] });
    this.message('user', result);
    return this;
  }

  message(type: string, content: unknown, rest: object = {}) {
    const message = { id: randomUUID(), timestamp: this.tick(), type, content, ...rest };
    this.write(message).write({ $set: { lastUpdated: message.timestamp } });
    return message;
  }

  private answer(text: string) {
    return this.message('gemini', text, { thoughts: [], tokens: TOKENS, model: 'gemini-3.8-flash' });
  }
}
