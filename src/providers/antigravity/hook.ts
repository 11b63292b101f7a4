import { existsSync } from 'node:fs';
import { asText, parseRecord } from '../log/record.ts';
import type { HookFormat } from '../provider.ts';
import { lockPathOf, NATIVE_ID } from './folders.ts';

/** A payload does not name its event. Of the two that baton hooks, only `PreInvocation` counts the turn's requests. */
export const hook: HookFormat = {
  parse(input) {
    const { conversationId, workspacePaths, invocationNum } = parseRecord(input) ?? {};
    const nativeId = asText(conversationId);
    if (!NATIVE_ID.test(nativeId) || invocationNum) return undefined;
    // Hooks also run for subagents, and for an Antigravity that the agent starts with a shell command.
    if (!existsSync(lockPathOf(nativeId, process.env)) || process.env.ANTIGRAVITY_AGENT) return undefined;
    const isStart = invocationNum === undefined;
    return {
      kind: isStart ? 'start' : 'prompt',
      conversation: { nativeId, logPath: null },
      cwd: asText(workspacePaths?.[0]) || null,
      // A start after /clear looks like any other.
      source: isStart ? 'startup' : 'resume',
    };
  },

  reply(context, kind) {
    // A step that the event does not know ends the turn with an error, and an ephemeral one lasts for one request.
    const step = kind === 'prompt' ? { userMessage: context } : { systemMessage: { systemMessage: context } };
    return JSON.stringify({ injectSteps: [step] });
  },
};
