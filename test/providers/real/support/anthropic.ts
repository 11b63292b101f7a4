import { type Dialect, eventStream, type Reply, tooManyRequests } from './dialect.ts';

export const anthropic: Dialect = {
  path: '/v1/messages',
  isTurn: (body) => body.tools?.length > 0,
  messages: (body) => body.messages,
  toolResults: (body) =>
    body.messages
      .flatMap((message) => message.content)
      .filter((block) => block.type === 'tool_result')
      .map((block) => block.content),

  answer(reply, serial) {
    if ('quotaResetsAt' in reply) return quotaSpent(reply.quotaResetsAt);
    const usage = { input_tokens: 100, output_tokens: 10 };
    const message = { id: `msg_${serial}`, type: 'message', role: 'assistant', model: 'mock', content: [], usage };
    const calls = toolCalls(reply);
    const blocks =
      'text' in reply
        ? [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: reply.text } }]
        : calls.map(([name, input], index) => ({
            start: { type: 'tool_use', id: `toolu_${serial}_${index}`, name, input: {} },
            delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
          }));
    return eventStream([
      { type: 'message_start', message },
      ...blocks.flatMap(({ start, delta }, index) => [
        { type: 'content_block_start', index, content_block: start },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: calls.length ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ]);
  },
};

function toolCalls(reply: Reply): [name: string, input: object][] {
  if ('shell' in reply) return [['Bash', { command: reply.shell }]];
  if ('create' in reply) return [['Write', { file_path: reply.create, content: reply.content }]];
  if ('mcp' in reply) return [[`mcp__${reply.server ?? 'baton'}__${reply.mcp}`, reply.args ?? {}]];
  if ('tool' in reply) return [[reply.tool, reply.input]];
  if (!('edit' in reply)) return [];
  // Claude edits only a file that it has read.
  return [
    ['Read', { file_path: reply.edit }],
    ['Edit', { file_path: reply.edit, old_string: reply.from, new_string: reply.to }],
  ];
}

/** Claude takes this for a spent quota only when it is logged in with a subscription token. */
function quotaSpent(resetsAt: number) {
  const limits = {
    status: 'rejected',
    reset: resetsAt,
    'representative-claim': 'five_hour',
    '5h-utilization': 1,
    '5h-reset': resetsAt,
  };
  const headers = Object.entries(limits).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, `${value}`]);
  const error = { type: 'rate_limit_error', message: 'The quota is spent.' };
  return tooManyRequests({ type: 'error', error }, Object.fromEntries(headers));
}
