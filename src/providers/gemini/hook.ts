import { hookFormat } from '../hook-format.ts';
import { parseRecord } from '../log/record.ts';
import type { HookFormat } from '../provider.ts';

/** Claude Code's format, but for the name of one event. */
export const hook: HookFormat = {
  parse(input) {
    // Gemini sets this for shell commands. A Gemini that one of them starts is not the session's agent.
    if (process.env.GEMINI_CLI) return undefined;
    const payload = parseRecord(input);
    // With the trigger `auto` it comes before every model request, whether or not anything is compressed.
    const compacts = payload?.hook_event_name === 'PreCompress' && payload.trigger === 'manual';
    const name = compacts ? 'PreCompact' : payload?.hook_event_name;
    // On a resume, the path is that of a log which stays empty.
    return hookFormat.parse(JSON.stringify({ ...payload, hook_event_name: name, transcript_path: null }));
  },
  reply: hookFormat.reply,
};
