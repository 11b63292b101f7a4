import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, utimesSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Todo } from '../../../src/domain/log/events.ts';

export interface LogOptions {
  /** The user's home folder. The log goes where the provider would put it. */
  home: string;
  cwd: string;
  id?: string;
  /** An hour ago, unless given. */
  startedAt?: string | Date;
  branch?: string;
  /**
   * `direct` is Codex with a model that calls tools without JavaScript. `older` is either CLI before it marked the
   * user's own messages, and `oldest` is Codex before it wrote anything but the model's input and output.
   */
  shape?: 'current' | 'direct' | 'older' | 'oldest';
}

const FLUSH_AT = 1 << 20;

/** Writes a conversation as an agent CLI would. Calls chain, and the file is whole after `save`. */
export abstract class LogWriter {
  readonly id: string;
  readonly cwd: string;
  readonly branch: string;
  readonly startedAt: string;
  readonly shape: NonNullable<LogOptions['shape']>;
  abstract readonly path: string;
  /** The log's size so far, saved or not. */
  bytes = 0;
  protected time: number;
  private unsaved = '';

  constructor(options: LogOptions) {
    this.id = options.id ?? randomUUID();
    this.cwd = options.cwd;
    this.branch = options.branch ?? 'main';
    this.shape = options.shape ?? 'current';
    this.time = new Date(options.startedAt ?? Date.now() - 3_600_000).getTime();
    this.startedAt = new Date(this.time).toISOString();
  }

  abstract user(text: string): this;
  /** A message that the user sends while the agent works. */
  abstract midTurn(text: string): this;
  abstract agent(text: string): this;
  /** A relative path is taken from `cwd`, and logged as an absolute one. */
  abstract edit(path: string, options?: { failed?: boolean }): this;
  /** Codex has no tool for reading, so there this is a run of `cat`. */
  abstract read(path: string, content: string): this;
  abstract run(command: string, exitCode?: number, output?: string): this;
  /** A command, or an edit of a path, that never gets its result. */
  abstract unfinished(action: 'run' | 'edit', subject: string): this;
  abstract plan(todos: Todo[]): this;
  abstract compact(summary: string): this;
  /** What baton's hook put before the model. */
  abstract brief(text: string): this;
  abstract interrupt(): this;
  /** Takes back the last calls of `user`, and all that followed them. Claude's log shows it from the next message on. */
  abstract rewind(turns: number): this;
  /** The quota runs out. */
  abstract limit(resetsAt: string | Date): this;

  /** Sets the clock, which otherwise moves a millisecond with each record. */
  at(time: string | Date): this {
    this.time = new Date(time).getTime();
    return this;
  }

  /** Appends any text, as it is. */
  raw(text: string): this {
    this.unsaved += text;
    this.bytes += Buffer.byteLength(text);
    if (this.unsaved.length > FLUSH_AT) this.flush();
    return this;
  }

  /** May be called again after more was added. The file's own time follows the clock. */
  save(): this {
    this.flush();
    utimesSync(this.path, new Date(this.time), new Date(this.time));
    return this;
  }

  protected write(record: object): this {
    return this.raw(`${JSON.stringify(record)}\n`);
  }

  protected tick(): string {
    return new Date(this.time++).toISOString();
  }

  protected absolute(path: string): string {
    return resolve(this.cwd, path);
  }

  private flush(): void {
    mkdirSync(dirname(this.path), { recursive: true });
    appendFileSync(this.path, this.unsaved);
    this.unsaved = '';
  }
}

export function epochSeconds(time: string | Date | number): number {
  return Math.floor(new Date(time).getTime() / 1000);
}
