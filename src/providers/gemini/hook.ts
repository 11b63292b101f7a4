import { hookFormat } from '../hook-format.ts';
import { asText, type LogRecord, parseRecord } from '../log/record.ts';
import type { HookFormat } from '../provider.ts';
import { hasTurn } from './find-log.ts';
import { holdPrompt } from './resuming.ts';

/** A launch sets this to the id of the conversation that it opens. */
export const OPENED_VARIABLE = 'BATON_GEMINI_OPENED';

/** Claude Code's format, with other events. */
export const hook: HookFormat = {
  hold: holdPrompt,
  parse(input) {
    const payload = parseRecord(input);
    // Gemini sets this for shell commands. A Gemini that one of them starts is not the session's agent.
    const event = payload && !process.env.GEMINI_CLI ? translate(payload) : undefined;
    // On a resume, the path is that of a log which stays empty.
    return event && hookFormat.parse(JSON.stringify({ ...payload, ...event, transcript_path: null }));
  },
  reply: hookFormat.reply,
};

function translate(payload: LogRecord): object | undefined {
  switch (payload.hook_event_name) {
    // What a hook says at /clear never reaches the model, so the first prompt after it stands for the start.
    case 'SessionStart':
      return payload.source === 'clear' ? undefined : {};
    case 'BeforeAgent':
      return followsClear(payload) ? { hook_event_name: 'SessionStart', source: 'clear' } : undefined;
    // With the trigger `auto` it comes before every model request, whether or not anything is compressed.
    case 'PreCompress':
      return payload.trigger === 'manual' ? { hook_event_name: 'PreCompact' } : undefined;
    default:
      return undefined;
  }
}

function followsClear({ session_id: nativeId, transcript_path: logPath }: LogRecord): boolean {
  const opened = process.env[OPENED_VARIABLE];
  return opened !== undefined && nativeId !== opened && !hasTurn(asText(logPath));
}
