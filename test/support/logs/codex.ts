import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Todo } from '../../../src/domain/log/events.ts';
import { epochSeconds, type LogOptions, LogWriter } from './writer.ts';

const PREAMBLE = 'Another language model started to solve this problem and left a summary of its work:';

export class CodexLog extends LogWriter {
  readonly path: string;
  /** The next record's number. */
  ordinal = 0;
  private turnId: string | undefined;
  private requests = 0;
  private serial = 0;
  /** How many messages the user sent in each turn. Codex counts them all when it rolls back. */
  private readonly turns: number[] = [];
  private readonly hasItems = this.shape === 'current' || this.shape === 'direct';

  /** `meta` is added to the header, as for a fork or a subagent. */
  constructor(options: LogOptions, meta: { history_base?: { end_ordinal_exclusive: number } } = {}) {
    super(options);
    const day = this.startedAt.slice(0, 10).replaceAll('-', '/');
    const name = `rollout-${this.startedAt.slice(0, 19).replaceAll(':', '-')}-${this.id}.jsonl`;
    this.path = join(options.home, '.codex/sessions', day, name);
    this.ordinal = meta.history_base?.end_ordinal_exclusive ?? 0;
    this.record('session_meta', {
      id: this.id,
      timestamp: this.startedAt,
      cwd: this.cwd,
      originator: 'codex-tui',
      cli_version: this.hasItems ? '0.177.4' : '0.46.0',
      source: 'cli',
      ...(this.hasItems && { thread_source: 'user', history_mode: 'paginated' }),
      base_instructions: { text: 'You are a coding agent. '.repeat(750) },
      git: { commit_hash: 'c0ffee'.padEnd(40, '0'), branch: this.branch },
      ...meta,
    });
    this.message(
      'user',
      `<environment_context>\n  <cwd>${this.cwd}</cwd>\n</environment_context>`,
      'environments.environment_context',
    );
  }

  user(text: string): this {
    this.endTurn().startTurn().turns.push(0);
    this.record('turn_context', { turn_id: this.turnId, cwd: this.cwd, approval_policy: 'on-request' });
    return this.midTurn(text);
  }

  midTurn(text: string): this {
    this.turns[this.turns.length - 1]++;
    this.message('user', text, 'user.text');
    if (this.hasItems) return this.item('UserMessage', { content: [{ type: 'text', text, text_elements: [] }] });
    return this.event('user_message', { message: text, images: [] });
  }

  agent(text: string): this {
    if (this.hasItems) this.item('AgentMessage', { content: [{ type: 'Text', text }] });
    else this.event('agent_message', { message: text });
    return this.message('assistant', text, 'unknown').spend();
  }

  edit(path: string, { failed = false } = {}): this {
    const id = this.call('apply_patch', patch(path));
    if (failed)
      return this.output(id, `apply_patch verification failed: Failed to find expected lines in ${path}`, true);
    const stdout = `Success. Updated the following files:\nM ${path}\n`;
    if (!this.hasItems) return this.output(id, JSON.stringify({ output: stdout, metadata: { exit_code: 0 } }));
    const change = { type: 'update', unified_diff: '@@ -1 +1 @@\n-old\n+new\n', move_path: null };
    this.item(
      'FileChange',
      { changes: { [this.absolute(path)]: change }, status: 'completed', stdout, stderr: '' },
      id,
    );
    return this.output(id, this.shape === 'direct' ? `Exit code: 0\nWall time: 0.1 seconds\nOutput:\n${stdout}` : '{}');
  }

  read(path: string, content: string): this {
    return this.run(`cat ${path}`, 0, content);
  }

  run(command: string, exitCode = 0, output = ''): this {
    const id = this.callShell(command);
    if (!this.hasItems) return this.output(id, JSON.stringify({ output, metadata: { exit_code: exitCode } }));
    const execution = {
      command: ['/bin/bash', '-lc', command],
      cwd: pathToFileURL(this.cwd).href,
      parsed_cmd: [{ type: 'unknown', cmd: command }],
      source: 'unified_exec_startup',
      status: exitCode === 0 ? 'completed' : 'failed',
      aggregated_output: output,
      exit_code: exitCode,
      duration: { secs: 0, nanos: 5000 },
    };
    this.item('CommandExecution', execution, id);
    if (this.shape === 'current')
      return this.output(id, JSON.stringify({ chunk_id: 'a1', exit_code: exitCode, output }));
    return this.output(
      id,
      `Chunk ID: a1\nWall time: 0.1 seconds\nProcess exited with code ${exitCode}\nOutput:\n${output}`,
    );
  }

  unfinished(action: 'run' | 'edit', subject: string): this {
    if (action === 'run') this.callShell(subject);
    else this.call('apply_patch', patch(subject));
    return this;
  }

  plan(todos: Todo[]): this {
    const id = this.call('update_plan', { plan: todos.map(({ text, status }) => ({ step: text, status })) });
    return this.output(id, this.shape === 'current' ? '{}' : 'Plan updated');
  }

  compact(summary: string): this {
    const message = `${PREAMBLE}\n${summary}`;
    const kept = { type: 'message', role: 'user', content: [{ type: 'input_text', text: message }] };
    this.record('compacted', { message, replacement_history: [kept] });
    return this.hasItems ? this.item('ContextCompaction', {}) : this.event('context_compacted', {});
  }

  brief(text: string): this {
    return this.message('developer', text, 'hooks.additional_context');
  }

  interrupt(): this {
    this.message('user', '<turn_aborted>\nThe user stopped the turn.\n</turn_aborted>', 'generic.turn_aborted');
    this.record('event_msg', { type: 'turn_aborted', turn_id: this.turnId, reason: 'interrupted' });
    this.turnId = undefined;
    return this;
  }

  rewind(turns: number): this {
    const num_turns = this.turns.splice(Math.max(0, this.turns.length - turns)).reduce((sum, sent) => sum + sent, 0);
    return this.endTurn().record('event_msg', { type: 'thread_rolled_back', num_turns });
  }

  limit(resetsAt: string | Date): this {
    const primary = { used_percent: 100, window_minutes: 300, resets_at: epochSeconds(resetsAt) };
    const secondary = { used_percent: 40, window_minutes: 10_080, resets_at: primary.resets_at + 86_400 };
    this.countTokens({ primary, secondary });
    const error = { message: 'You’ve hit your usage limit.', codex_error_info: 'usage_limit_exceeded' };
    this.record('event_msg', { type: 'task_complete', turn_id: this.turnId, last_agent_message: null, error });
    this.turnId = undefined;
    return this;
  }

  /** Returns the call's id. */
  call(name: string, input: string | object): string {
    if (this.shape === 'current') return this.script(`text(await tools.${name}(${JSON.stringify(input)}))`);
    const call_id = `call_${++this.serial}`;
    if (typeof input === 'string') this.response('custom_tool_call', { call_id, name, input });
    else this.response('function_call', { name, arguments: JSON.stringify(input), call_id });
    return call_id;
  }

  /** Returns the call's id. */
  script(source: string): string {
    const call_id = `call_${++this.serial}`;
    this.response('custom_tool_call', { call_id, name: 'exec', input: source });
    return call_id;
  }

  output(call_id: string, text: string, failed = false): this {
    if (this.shape !== 'current') return this.response('function_call_output', { call_id, output: text }).spend();
    const status = `Script ${failed ? 'failed' : 'completed'}\nWall time 0.1 seconds\nOutput:\n`;
    const output = [status, text].map((part) => ({ type: 'input_text', text: part }));
    return this.response('custom_tool_call_output', { call_id, output }).spend();
  }

  /** An item has its call's id only when the model called the tool directly. */
  item(type: string, fields: object, callId?: string): this {
    const item = { type, id: (this.shape === 'direct' && callId) || randomUUID(), ...fields };
    return this.event('item_completed', { thread_id: this.id, turn_id: this.turnId, item, completed_at_ms: this.time });
  }

  message(role: string, text: string, kind: string): this {
    const content = [{ type: role === 'assistant' ? 'output_text' : 'input_text', text }];
    return this.response('message', { role, content }, { content_item_kinds: [kind] });
  }

  event(type: string, fields: object): this {
    return this.shape === 'oldest' ? this : this.record('event_msg', { type, ...fields });
  }

  record(type: string, payload: object, rest: object = {}): this {
    return this.write({
      timestamp: this.tick(),
      ...(this.hasItems && { ordinal: this.ordinal++ }),
      type,
      payload,
      ...rest,
    });
  }

  private response(type: string, fields: object, tags: object = {}): this {
    if (!this.hasItems) return this.record('response_item', { type, ...fields });
    const internal_chat_message_metadata_passthrough = { turn_id: this.turnId, ...tags };
    const payload = { type, id: `ri_${randomUUID()}`, ...fields, internal_chat_message_metadata_passthrough };
    return this.record('response_item', payload, { metadata: { client_authored: false } });
  }

  private callShell(cmd: string): string {
    return this.hasItems ? this.call('exec_command', { cmd }) : this.call('shell', { command: ['bash', '-lc', cmd] });
  }

  private startTurn(): this {
    this.turnId = randomUUID();
    return this.hasItems
      ? this.event('task_started', { turn_id: this.turnId, started_at: epochSeconds(this.time) })
      : this;
  }

  private endTurn(): this {
    if (this.turnId && this.hasItems) this.event('task_complete', { turn_id: this.turnId, last_agent_message: null });
    this.turnId = undefined;
    return this;
  }

  /** One model request ends. */
  private spend(): this {
    this.requests++;
    if (this.hasItems) this.record('token_usage_record', { thread_id: this.id, turn_id: this.turnId, usage: usage(1) });
    return this.countTokens({ primary: null, secondary: null });
  }

  private countTokens(windows: object): this {
    const info = this.requests > 0 ? { total_token_usage: usage(this.requests), last_token_usage: usage(1) } : null;
    return this.record('event_msg', { type: 'token_count', info, rate_limits: { limit_id: 'codex', ...windows } });
  }
}

function usage(requests: number): object {
  const [input_tokens, cached_input_tokens, output_tokens] = [520, 400, 10].map((tokens) => tokens * requests);
  return { input_tokens, cached_input_tokens, output_tokens, total_tokens: input_tokens + output_tokens };
}

function patch(path: string): string {
  return `*** Begin Patch\n*** Update File: ${path}\n@@\n-old\n+new\n*** End Patch\n`;
}
