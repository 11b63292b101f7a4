import { resolve } from 'node:path';
import type { EventOf, Todo } from '../../domain/log/events.ts';
import { shellLine } from '../../domain/text.ts';
import { asText, type LogRecord, parseRecord, textsOf } from '../log/record.ts';
import { asTodos } from '../log/todos.ts';
import { readScript } from './script.ts';

export type Action = Pick<EventOf<'unfinished'>, 'action' | 'subject'>;

/** What the model asked for in one call. */
export interface Request {
  actions: Action[];
  todos?: Todo[];
  /** A script with several tools in it, whose output cannot be told apart. */
  mixed?: boolean;
  /** The running command that it waits on. */
  session?: number;
}

/** What the model was told in return. */
export interface Outcome {
  state: 'done' | 'failed' | 'stopped' | 'running';
  exitCode: number | null;
  output: string;
  session?: number;
}

const SHELL_TOOLS = ['exec_command', 'shell', 'shell_command', 'container.exec'];
const PATCHED_PATH = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;
const STOPPED = /^(?:Wall time.*\n)?(?:Script error:\n)?(?:aborted\b|.{0,80}\brejected by (?:the )?user)/;

export function requestOf(payload: LogRecord, cwd: string): Request {
  const name = asText(payload.name);
  if (name === 'exec') {
    const { tools, commands, patches, plan } = readScript(asText(payload.input));
    const actions = commands.flatMap((command) => commandActions(command, cwd));
    actions.push(...patches.flatMap((patch) => patchActions(patch, cwd)));
    if (actions.length === 0 && tools[0]) actions.push({ action: 'tool', subject: tools[0] });
    return { actions, todos: plan && asTodos(plan, 'step'), mixed: tools.length > 1 };
  }
  const input: LogRecord = payload.action ?? parseRecord(asText(payload.arguments)) ?? {};
  if (name === 'apply_patch') return { actions: patchActions(asText(payload.input ?? input.input), cwd) };
  if (name === 'write_stdin') return { actions: [], session: input.session_id };
  if (SHELL_TOOLS.includes(name) || payload.type === 'local_shell_call') {
    const folder = cwd && resolve(cwd, asText(input.workdir));
    return { actions: commandActions(commandLine(input.cmd ?? input.command), folder) };
  }
  const todos = name === 'update_plan' && Array.isArray(input.plan) ? asTodos(input.plan, 'step') : undefined;
  return { actions: name ? [{ action: 'tool', subject: name }] : [], todos };
}

/** A command as the user would type it, without the shell that Codex wraps it in. */
export function commandLine(command: unknown): string {
  if (!Array.isArray(command)) return asText(command);
  const argv = command.map(asText);
  const [shell = '', flag = '', line = ''] = argv;
  return argv.length === 3 && /(?:^|\/)(?:ba|z|da|k|fi)?sh$/.test(shell) && /^-l?c$/.test(flag)
    ? line
    : shellLine(argv);
}

export function outcomeOf(payload: LogRecord): Outcome {
  const text = textsOf(payload.output?.content ?? payload.output).join('');
  const [, header = '', body = text] = /^((?:[A-Z].{0,80}\n){1,6}?)Output:\n?([\s\S]*)/.exec(text) ?? [];
  const fields = body.startsWith('{') && !/^(?:Exit code|Process)/m.test(header) ? parseRecord(body) : undefined;
  const code = /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
  const logged = code ? Number(code) : (fields?.exit_code ?? fields?.metadata?.exit_code);
  const exitCode = typeof logged === 'number' ? logged : null;
  const output = typeof fields?.output === 'string' ? fields.output : body;
  if (exitCode !== null) return { state: exitCode === 0 ? 'done' : 'failed', exitCode, output };
  const session = /^Process running with session ID (\d+)/m.exec(header)?.[1] ?? fields?.session_id;
  if (session || header.startsWith('Script running'))
    return { state: 'running', exitCode, output, session: Number(session) };
  if (STOPPED.test(body)) return { state: 'stopped', exitCode, output };
  const done = header.startsWith('Script completed') || /^(?:Success\.|Plan updated)/.test(body);
  return { state: done ? 'done' : 'failed', exitCode, output };
}

/** Models also patch files through the shell, which Codex intercepts. */
function commandActions(command: string, cwd: string): Action[] {
  const patching = /^(?:cd (\S+) && )?apply_?patch\b/.exec(command);
  if (patching) return patchActions(command, cwd && resolve(cwd, patching[1] ?? ''));
  return command ? [{ action: 'run', subject: command }] : [];
}

function patchActions(patch: string, cwd: string): Action[] {
  return [...patch.matchAll(PATCHED_PATH)].map(([, path = '']) => ({
    action: 'edit',
    subject: cwd ? resolve(cwd, path.trim()) : path.trim(),
  }));
}
