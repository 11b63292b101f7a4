import { hookCallerSource } from '../hook-caller.ts';
import { type LaunchRequest, MCP_SERVER } from '../provider.ts';

/** The module that pi loads for one launch. pi calls its export anew for each conversation. */
export function extensionSource({ hookCommands, mcpCommand: [command, ...args] }: LaunchRequest): string {
  return `${hookCallerSource(hookCommands)}
const SOURCES = { startup: 'startup', new: 'clear', fork: 'fork' };

export default function (pi) {
  // Without \`direct\`, the model is not told of the tools.
  pi.registerMcpServer(${JSON.stringify(MCP_SERVER)}, ${JSON.stringify({ command, args, exposure: 'direct' })});

  const hook = (name, { cwd, sessionManager: session }, fields) =>
    callHook({ hook_event_name: name, session_id: session.getSessionId(), transcript_path: session.getSessionFile(), cwd, ...fields });
  const hidden = (content) => ({ customType: 'baton', content, display: false });
  let source;
  let reground;
  let resetsAt;
  let failure;

  pi.on('session_start', ({ reason }) => {
    source = SOURCES[reason] ?? 'resume';
  });

  // The hook waits for the first prompt, so that a brief counts as delivered only when a request carries it.
  pi.on('before_agent_start', async (_event, context) => {
    const content = source ? await hook('SessionStart', context, { source }) : reground;
    source = reground = undefined;
    return content ? { message: hidden(content) } : undefined;
  });

  pi.on('session_before_compact', async (_event, context) => {
    await hook('PreCompact', context);
  });
  pi.on('session_compact', async (_event, context) => {
    if (!source) reground = await hook('SessionStart', context, { source: 'compact' });
  });
  // A turn can go on after a compaction. Until the next prompt stores the reground, each request gets it from here.
  pi.on('context', ({ messages }) => {
    if (!reground) return undefined;
    const message = { role: 'custom', ...hidden(reground), timestamp: Date.now() };
    return { messages: messages.flatMap((one) => (one.role === 'compactionSummary' ? [one, message] : one)) };
  });

  // The log shows a limit, but not when it ends.
  pi.on('after_provider_response', ({ status, headers }) => {
    const wait = status === 429 ? headers['retry-after'] : undefined;
    resetsAt = Date.now() + wait * 1000 || Date.parse(wait);
  });
  pi.on('agent_end', ({ messages }) => {
    failure = messages.at(-1)?.errorMessage;
  });
  // Retries come before this.
  pi.on('agent_settled', async ({ aborted }, context) => {
    if (failure && resetsAt && !aborted) await hook('Limit', context, { error: failure, resets_at: resetsAt });
    resetsAt = undefined;
    await hook('Stop', context);
  });
}
`;
}
