import { shellLine } from '../domain/text.ts';
import { limitKindOf } from './api-error.ts';
import { INSTALLED } from './hook-setup.ts';
import type { HookEvent, HookFormat } from './provider.ts';

/** The events that baton hooks, by the provider's name for each. None comes with every tool call. */
export const HOOK_EVENTS = {
  SessionStart: 'start',
  PreCompact: 'compaction',
  Stop: 'turn',
} as const satisfies Record<string, HookEvent['kind']>;

export type EventName = keyof typeof HOOK_EVENTS;
export const EVENT_NAMES = Object.keys(HOOK_EVENTS) as EventName[];
/** Installed hooks run for every agent on the machine, so they stay out of its turns. */
export const INSTALLED_EVENT_NAMES = EVENT_NAMES.filter((name) => HOOK_EVENTS[name] !== 'turn');

/** Only baton's own plugins send this, with `error` and `resets_at`, so it is never put in a provider's settings. */
const LIMIT_EVENT = 'Limit';

const SOURCES: readonly HookEvent['source'][] = ['startup', 'resume', 'fork', 'clear', 'compact'];
// The id later becomes an argument and part of a file name.
const NATIVE_ID = /^\w[\w-]*$/;

/** Claude Code and Codex share this format. */
export const hookFormat: HookFormat = {
  parse(input: string): HookEvent | undefined {
    const payload = readPayload(input);
    const { hook_event_name: event, session_id: nativeId, transcript_path: logPath, cwd, source } = payload;
    const name = EVENT_NAMES.find((known) => known === event);
    if ((!name && event !== LIMIT_EVENT) || typeof nativeId !== 'string' || !NATIVE_ID.test(nativeId)) return undefined;
    return {
      ...(name ? { kind: HOOK_EVENTS[name] } : { kind: 'limit', limit: readLimit(payload) }),
      conversation: { nativeId, logPath: typeof logPath === 'string' ? logPath : null },
      cwd: typeof cwd === 'string' ? cwd : null,
      // A source that a later version adds gets the whole brief.
      source: SOURCES.find((known) => known === source) ?? 'startup',
    };
  },

  reply(context: string): string {
    return JSON.stringify({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: context } });
  },
};

/** A vendor that names a time to come back has set a rate limit, unless its error says more. */
function readLimit({ error, resets_at: milliseconds }: Record<string, unknown>): HookEvent['limit'] {
  const resetsAt = typeof milliseconds === 'number' ? new Date(milliseconds).toJSON() : null;
  return { kind: limitKindOf(undefined, String(error)) ?? 'rate', resetsAt };
}

function readPayload(input: string): Record<string, unknown> {
  try {
    return JSON.parse(input) ?? {};
  } catch {
    return {};
  }
}

export type Handler = { type: 'command'; command: string; name?: string; additionalContextLimit?: number };

/** The handlers for each event. A start runs every command, with `startFields`; any other event only the first. */
export function hookHandlers(
  commands: readonly string[][],
  startFields: Partial<Handler> = {},
): [EventName, Handler[]][] {
  const handlers = commands.map((argv): Handler => ({ type: 'command', command: shellLine(argv) }));
  const names = commands[0]?.includes(INSTALLED) ? INSTALLED_EVENT_NAMES : EVENT_NAMES;
  return names.map((name) => [
    name,
    HOOK_EVENTS[name] === 'start' ? handlers.map((handler) => ({ ...handler, ...startFields })) : handlers.slice(0, 1),
  ]);
}

/** For an event that comes often and that only a launch needs. Anywhere else the shell does not start baton. */
export function launchOnlyLine(argv: readonly string[]): string {
  return `test -z "$BATON_SESSION" || ${shellLine(argv)}`;
}

/** The reverse of `shellLine`. */
export function hookWords(line: string): string[] {
  const words = line.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|\\'/g, (_, quoted?: string) => quoted ?? "'"));
}
