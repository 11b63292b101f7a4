import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type LogOptions, LogWriter } from './writer.ts';

/** Follows others' descriptions of the log. No real one was at hand. */
export class AntigravityLog extends LogWriter {
  readonly path: string;
  private steps = 0;

  constructor(options: LogOptions) {
    super(options);
    const folder = join(options.home, '.gemini/antigravity-cli');
    this.path = join(folder, 'brain', this.id, '.system_generated/logs/transcript_full.jsonl');
    mkdirSync(folder, { recursive: true });
    const typed = { display: 'A prompt', timestamp: this.time, workspace: this.cwd, conversationId: this.id };
    appendFileSync(join(folder, 'history.jsonl'), `${JSON.stringify(typed)}\n`);
  }

  user(text: string): this {
    const content = `<USER_REQUEST>\n${text}\n</USER_REQUEST>\n<ADDITIONAL_METADATA>The time is noon.</ADDITIONAL_METADATA>`;
    return this.step('USER_EXPLICIT', 'USER_INPUT', { content });
  }

  /** Such a message waits for the end of the turn. */
  midTurn(text: string): this {
    return this.user(text);
  }

  agent(text: string): this {
    return this.answer({ content: text });
  }

  edit(path: string, { failed = false } = {}): this {
    return this.unfinished('edit', path).result(
      failed ? 'Target content not found' : '[diff_block_start]',
      failed ? 'ERROR' : 'DONE',
    );
  }

  read(path: string, content: string): this {
    return this.call('view_file', { AbsolutePath: this.absolute(path) }).result(content);
  }

  run(command: string, exitCode = 0, output = ''): this {
    const times = `Created At: ${this.startedAt}\nCompleted At: ${this.startedAt}\n\n`;
    return this.unfinished('run', command).result(
      `${times}The command exited with code ${exitCode}.\nOutput:\n${output}`,
    );
  }

  unfinished(action: 'run' | 'edit', subject: string): this {
    if (action === 'run') return this.call('run_command', { CommandLine: subject, Cwd: this.cwd });
    return this.call('replace_file_content', { TargetFile: this.absolute(subject) });
  }

  plan(): this {
    throw new Error('Antigravity has no todo list.');
  }

  compact(summary: string): this {
    return this.user('/compact').step('SYSTEM', 'CHECKPOINT', { content: `# Resuming from a compaction\n${summary}` });
  }

  brief(text: string): this {
    return this.step('SYSTEM', 'SYSTEM_MESSAGE', { content: text });
  }

  /** It leaves no step. */
  interrupt(): this {
    return this;
  }

  rewind(): this {
    throw new Error('How Antigravity logs a rewind is not known.');
  }

  limit(resetsAt: string | Date): this {
    const wait = Math.round((new Date(resetsAt).getTime() - this.time) / 1000);
    const error = `API error (attempt 1): RESOURCE_EXHAUSTED (code 429): Individual quota reached. Resets in ${wait}s.`;
    return this.step('SYSTEM', 'ERROR_MESSAGE', { error });
  }

  call(name: string, args: object): this {
    return this.answer({ tool_calls: [{ name, args }] });
  }

  result(content: string, status = 'DONE'): this {
    return this.step('MODEL', 'GENERIC', { status, content });
  }

  private answer(fields: object): this {
    return this.step('MODEL', 'PLANNER_RESPONSE', {
      input_tokens: 120,
      cache_read_tokens: 400,
      output_tokens: 10,
      ...fields,
    });
  }

  private step(source: string, type: string, fields: object): this {
    const created_at = `${this.tick().slice(0, 19)}Z`;
    return this.write({ step_index: this.steps++, source, type, status: 'DONE', created_at, ...fields });
  }
}
