import { join } from 'node:path';
import { type LogOptions, LogWriter } from './writer.ts';

const USAGE = { input: 100, output: 10, cacheRead: 50, cacheWrite: 5, cost: { total: 0.25 } };
const text = (words: string) => [{ type: 'text', text: words }];

/** The entries of pi 1.11. */
export class PiLog extends LogWriter {
  readonly path: string;
  private entries = 0;
  private leaf: string | null = null;
  /** The parent of each of the user's messages. */
  private readonly turns: (string | null)[] = [];

  constructor(options: LogOptions) {
    super(options);
    const folder = `--${this.cwd.slice(1).replace(/[/:]/g, '-')}--`;
    const name = `${this.startedAt.replace(/[:.]/g, '-')}_${this.id}.jsonl`;
    this.path = join(options.home, '.pi/agent/sessions', folder, name);
    this.write({ type: 'session', version: 3, id: this.id, timestamp: this.tick(), cwd: this.cwd });
    this.entry('model_change', { provider: 'mock', modelId: 'mock' });
  }

  user(words: string) {
    this.turns.push(this.leaf);
    return this.message('user', { content: text(words) });
  }

  midTurn(words: string) {
    return this.call('ls', {})
      .result('a.ts')
      .message('user', { content: text(words) });
  }

  agent(words: string) {
    return this.message('assistant', { content: text(words), usage: USAGE, stopReason: 'stop' });
  }

  edit(path: string, { failed = false } = {}) {
    return this.call('edit', { path }).result(failed ? 'Could not find the text' : 'Replaced 1 block', failed);
  }

  read(path: string, content: string) {
    return this.call('read', { path }).result(content);
  }

  run(command: string, exitCode = 0, output = '') {
    const status = exitCode ? `\n\nCommand exited with code ${exitCode}` : '';
    return this.call('bash', { command }).result((output || '(no output)') + status, exitCode !== 0);
  }

  unfinished(action: 'run' | 'edit', subject: string) {
    return action === 'run' ? this.call('bash', { command: subject }) : this.call('edit', { path: subject });
  }

  /** pi has no todo list. */
  plan() {
    return this;
  }

  compact(summary: string) {
    return this.entry('compaction', { summary, firstKeptEntryId: this.leaf, tokensBefore: 1000 });
  }

  brief(content: string) {
    return this.entry('custom_message', { customType: 'baton', content, display: false });
  }

  interrupt() {
    return this.message('assistant', { content: [], stopReason: 'aborted', errorMessage: 'Operation aborted' });
  }

  rewind(turns: number) {
    [this.leaf] = this.turns.splice(-turns);
    return this;
  }

  limit(resetsAt: string | Date) {
    const minutes = Math.round((new Date(resetsAt).getTime() - this.time) / 60_000);
    return this.fail(`You have hit your ChatGPT usage limit (plus plan). Try again in ~${minutes} min.`);
  }

  fail(errorMessage: string, { retried = false } = {}) {
    this.message('assistant', { content: [], stopReason: 'error', errorMessage });
    return retried ? this.entry('context_edit', { targetId: this.leaf, replacement: null }) : this;
  }

  message(role: string, fields: object) {
    return this.entry('message', { message: { role, ...fields, timestamp: this.time } });
  }

  private call(name: string, input: object) {
    const content = [{ type: 'toolCall', id: `call_${this.entries + 1}`, name, arguments: input }];
    return this.message('assistant', { content, usage: USAGE, stopReason: 'toolUse' });
  }

  private result(output: string, isError = false) {
    return this.message('toolResult', { toolCallId: `call_${this.entries}`, content: text(output), isError });
  }

  private entry(type: string, fields: object) {
    const parentId = this.leaf;
    this.leaf = (++this.entries).toString(16).padStart(8, '0');
    return this.write({ type, id: this.leaf, parentId, timestamp: this.tick(), ...fields });
  }
}
