import type { HookFormat, SessionStart } from './provider.ts';

const SOURCES: readonly SessionStart['source'][] = ['startup', 'resume', 'fork', 'clear', 'compact'];
// The id later becomes an argument and part of a file name.
const NATIVE_ID = /^\w[\w-]*$/;

/** Claude Code and Codex share this format. */
export const sessionStartHook: HookFormat = {
  parse(input: string): SessionStart | undefined {
    const { hook_event_name: event, session_id: nativeId, transcript_path: logPath, source } = readPayload(input);
    if (event !== 'SessionStart' || typeof nativeId !== 'string' || !NATIVE_ID.test(nativeId)) return undefined;
    return {
      nativeId,
      logPath: typeof logPath === 'string' ? logPath : null,
      // A source that a later version adds gets the whole brief.
      source: SOURCES.find((known) => known === source) ?? 'startup',
    };
  },

  reply(context: string): string {
    return JSON.stringify({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: context } });
  },
};

function readPayload(input: string): Record<string, unknown> {
  try {
    return JSON.parse(input) ?? {};
  } catch {
    return {};
  }
}

/** Providers take a hook as one line for a shell. */
export function hookLine(argv: readonly string[]): string {
  return argv.map((word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}
