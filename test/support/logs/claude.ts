import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Todo } from '../../../src/domain/log/events.ts';
import { epochSeconds, type LogOptions, LogWriter } from './writer.ts';

const MODEL = 'claude-sonnet-5-6';
const USAGE = {
  input_tokens: 100,
  cache_creation_input_tokens: 20,
  cache_read_input_tokens: 400,
  output_tokens: 10,
  service_tier: 'standard',
};

export class ClaudeLog extends LogWriter {
  readonly path: string;
  /** The row that the next one hangs from. */
  leaf: string | null = null;
  private readonly turnParents: (string | null)[] = [];
  private promptId = randomUUID();
  private serial = 0;

  constructor(options: LogOptions) {
    super(options);
    this.path = join(options.home, '.claude/projects', this.cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${this.id}.jsonl`);
    this.note('mode', { mode: 'normal' }).note('permission-mode', { permissionMode: 'default' });
  }

  user(text: string): this {
    const source = this.shape === 'current' ? { origin: { kind: 'human' }, promptSource: 'typed' } : {};
    this.turnParents.push(this.leaf);
    this.promptId = randomUUID();
    this.write({ type: 'file-history-snapshot', messageId: this.promptId, snapshot: { trackedFileBackups: {} } });
    this.userRow(text, { permissionMode: 'default', ...source });
    if (this.turnParents.length === 1) this.attach({ type: 'date', date: this.startedAt.slice(0, 10) });
    const message = { role: 'user', content: [{ type: 'text', text }] };
    this.write({ type: 'api-request-blob', sessionId: this.id, hash: this.promptId, message });
    return this.note('last-prompt', { lastPrompt: text.slice(0, 200), leafUuid: this.leaf });
  }

  midTurn(text: string): this {
    this.write({ type: 'queue-operation', operation: 'enqueue', timestamp: this.tick(), content: text });
    return this.attach({ type: 'queued_command', prompt: text, commandMode: 'prompt', origin: { kind: 'human' } });
  }

  agent(text: string): this {
    return this.assistantRow({ type: 'text', text });
  }

  edit(path: string, { failed = false } = {}): this {
    const filePath = this.absolute(path);
    const id = this.call('Edit', editInput(filePath));
    if (failed) return this.failure(id, '<tool_use_error>String to replace not found in file.</tool_use_error>');
    const structuredPatch = [{ oldStart: 1, oldLines: 1, newStart: 1, newLines: 1, lines: ['-old', '+new'] }];
    return this.result(id, `The file ${filePath} has been updated.`, {
      filePath,
      originalFile: 'old',
      structuredPatch,
    });
  }

  read(path: string, content: string): this {
    const filePath = this.absolute(path);
    return this.result(this.call('Read', { file_path: filePath }), content, {
      type: 'text',
      file: { filePath, content },
    });
  }

  run(command: string, exitCode = 0, output = ''): this {
    const id = this.call('Bash', { command });
    if (exitCode !== 0) return this.failure(id, `Exit code ${exitCode}\n${output}`);
    return this.result(id, output, { stdout: output, stderr: '', interrupted: false, isImage: false });
  }

  unfinished(action: 'run' | 'edit', subject: string): this {
    if (action === 'run') this.call('Bash', { command: subject });
    else this.call('Edit', editInput(this.absolute(subject)));
    return this;
  }

  plan(todos: Todo[]): this {
    const newTodos = todos.map(({ text, status }) => ({ content: text, status, activeForm: text }));
    return this.result(this.call('TodoWrite', { todos: newTodos }), 'Todos modified.', { oldTodos: [], newTodos });
  }

  compact(summary: string): this {
    const boundary = { type: 'system', subtype: 'compact_boundary', content: 'Conversation compacted' };
    this.row(
      { ...boundary, compactMetadata: { trigger: 'auto' } },
      {},
      { parentUuid: null, logicalParentUuid: this.leaf },
    );
    const content = [
      'This session is being continued from a previous conversation that ran out of context.',
      `Summary:\n${summary}`,
      `If you need specific details from before compaction, read the full transcript at: ${this.path}`,
    ].join('\n\n');
    const message = { role: 'user', content };
    return this.row({
      promptId: this.promptId,
      type: 'user',
      message,
      isVisibleInTranscriptOnly: true,
      isCompactSummary: true,
    });
  }

  brief(text: string): this {
    const hook = { hookName: 'SessionStart', toolUseID: 'SessionStart', hookEvent: 'SessionStart' };
    const stdout = JSON.stringify({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: text } });
    this.attach({ type: 'hook_success', ...hook, content: '', stdout, stderr: '', exitCode: 0 });
    return this.attach({ type: 'hook_additional_context', content: [text], ...hook });
  }

  interrupt(): this {
    return this.userRow([{ type: 'text', text: '[Request interrupted by user]' }]);
  }

  rewind(turns: number): this {
    if (turns > 0 && this.turnParents.length > 0) [this.leaf] = this.turnParents.splice(-turns);
    return this;
  }

  limit(resetsAt: string | Date): this {
    const content = [{ type: 'text', text: "You've hit your limit" }];
    return this.row(
      { type: 'assistant' },
      {
        message: { id: randomUUID(), model: '<synthetic>', role: 'assistant', type: 'message', content },
        apiError: 'usage_limit_reached',
        quotaLimits: { status: 'rejected', resetsAt: epochSeconds(resetsAt), rateLimitType: 'five_hour' },
        error: 'rate_limit',
        isApiErrorMessage: true,
        apiErrorStatus: 429,
      },
    );
  }

  /** Returns the call's id. Calls that share a `messageId` were made side by side. */
  call(name: string, input: object, messageId?: string): string {
    const id = `toolu_${++this.serial}`;
    this.write({ type: 'call-started', sessionId: this.id, timestamp: this.tick(), toolUseId: id, name, input });
    this.assistantRow({ type: 'tool_use', id, name, input }, messageId);
    return id;
  }

  result(id: string, content: unknown, toolUseResult: unknown): this {
    return this.userRow([{ tool_use_id: id, type: 'tool_result', content }], { toolUseResult });
  }

  failure(id: string, content: string): this {
    const block = { type: 'tool_result', content, is_error: true, tool_use_id: id };
    return this.userRow([block], { toolUseResult: `Error: ${content}` });
  }

  userRow(content: unknown, rest: object = {}): this {
    const prompt = this.shape === 'current' ? { promptId: this.promptId } : {};
    return this.row({ ...prompt, type: 'user', message: { role: 'user', content } }, rest);
  }

  assistantRow(block: { type: string; [field: string]: unknown }, id = `msg_${++this.serial}`): this {
    const stop_reason = block.type === 'tool_use' ? 'tool_use' : 'end_turn';
    const message = {
      id,
      type: 'message',
      role: 'assistant',
      model: MODEL,
      content: [block],
      stop_reason,
      usage: USAGE,
    };
    return this.row({ message, requestedModel: MODEL, type: 'assistant' });
  }

  attach(attachment: object): this {
    return this.row({ attachment, type: 'attachment' });
  }

  /** A row of the chain. Its own id stands between `body` and `rest`. */
  row(body: object, rest: object = {}, link: object = { parentUuid: this.leaf }): this {
    this.leaf = randomUUID();
    return this.write({
      ...link,
      isSidechain: false,
      ...body,
      uuid: this.leaf,
      timestamp: this.tick(),
      ...rest,
      userType: 'external',
      entrypoint: 'cli',
      cwd: this.cwd,
      sessionId: this.id,
      version: this.shape === 'current' ? '2.1.358' : '2.0.30',
      gitBranch: this.branch,
    });
  }

  /** A record outside the chain. */
  note(type: string, fields: object): this {
    return this.write({ type, ...fields, sessionId: this.id });
  }
}

function editInput(filePath: string): object {
  return { replace_all: false, file_path: filePath, old_string: 'old', new_string: 'new' };
}
