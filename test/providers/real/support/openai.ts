import { type Dialect, eventStream, type Reply, tooManyRequests } from './dialect.ts';

export const openai: Dialect = {
  path: '/v1/responses',
  isTurn: (_body, headers) => !String(headers['x-codex-turn-metadata']).includes('thread_title'),
  messages: (body) => body.input,
  toolResults: (body) => body.input.filter((item) => item.type?.endsWith('_call_output')).map((item) => item.output),

  answer(reply, serial) {
    if ('quotaResetsAt' in reply) return quotaSpent(reply.quotaResetsAt);
    const id = `resp_${serial}`;
    const item =
      'text' in reply
        ? { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: reply.text }] }
        : { type: 'custom_tool_call', name: 'exec', call_id: `call_${serial}`, input: script(reply) };
    const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
    return eventStream([
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id, usage } },
    ]);
  },
};

type ToolReply = Exclude<Reply, { text: string } | { quotaResetsAt: number }>;

/** Codex's default models reach every tool by writing JavaScript. */
function script(reply: ToolReply): string {
  const [tool, input] = toolCall(reply);
  return `text(await tools.${tool}(${JSON.stringify(input)}))`;
}

function toolCall(reply: ToolReply): [tool: string, input: unknown] {
  if ('shell' in reply) return ['exec_command', { cmd: reply.shell, login: false }];
  if ('mcp' in reply) return [`mcp__${reply.server ?? 'baton'}__${reply.mcp}`, reply.args ?? {}];
  if ('tool' in reply) return [reply.tool, reply.input];
  const change =
    'create' in reply
      ? [`*** Add File: ${reply.create}`, reply.content.trimEnd().replace(/^/gm, '+')]
      : [`*** Update File: ${reply.edit}`, '@@', `-${reply.from}`, `+${reply.to}`];
  return ['apply_patch', ['*** Begin Patch', ...change, '*** End Patch'].join('\n')];
}

function quotaSpent(resetsAt: number) {
  return tooManyRequests(
    { error: { type: 'usage_limit_reached', plan_type: 'plus', resets_at: resetsAt } },
    {
      'x-codex-primary-used-percent': '100',
      'x-codex-primary-window-minutes': '300',
      'x-codex-primary-reset-at': `${resetsAt}`,
    },
  );
}
