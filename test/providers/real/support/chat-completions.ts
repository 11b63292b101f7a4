import { type Dialect, type HttpAnswer, type Reply, tooManyRequests } from './dialect.ts';

type Call = [name: string, input: object];

/** What one CLI calls its tools, and their inputs. */
export interface ChatTools {
  shell(command: string): Call;
  create(path: string, content: string): Call;
  edit(path: string, from: string, to: string): Call;
  mcpName(server: string, tool: string): string;
}

/** OpenAI's chat completions, which most CLIs speak to a model of the user's own. */
export function chatCompletions(tools: ChatTools): Dialect {
  return {
    path: '/v1/chat/completions',
    isTurn: (body) => body.tools?.length > 0,
    messages: (body) => body.messages,
    toolResults: (body) => body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content),

    answer(reply, serial) {
      if ('quotaResetsAt' in reply) return quotaSpent(reply.quotaResetsAt);
      if ('text' in reply) return chunks(serial, { content: reply.text }, 'stop');
      const [name, input] = toolCall(reply, tools);
      const call = { name, arguments: JSON.stringify(input) };
      const calls = [{ index: 0, id: `call_${serial}`, type: 'function', function: call }];
      return chunks(serial, { tool_calls: calls }, 'tool_calls');
    },
  };
}

function toolCall(reply: Exclude<Reply, { text: string } | { quotaResetsAt: number }>, tools: ChatTools): Call {
  if ('shell' in reply) return tools.shell(reply.shell);
  if ('create' in reply) return tools.create(reply.create, reply.content);
  if ('edit' in reply) return tools.edit(reply.edit, reply.from, reply.to);
  if ('tool' in reply) return [reply.tool, reply.input];
  return [tools.mcpName(reply.server ?? 'baton', reply.mcp), reply.args ?? {}];
}

function chunks(serial: number, delta: object, reason: string): HttpAnswer {
  const head = { id: `chat_${serial}`, object: 'chat.completion.chunk', created: 1, model: 'mock' };
  const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };
  const lines = [
    JSON.stringify({ ...head, choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] }),
    JSON.stringify({ ...head, choices: [{ index: 0, delta: {}, finish_reason: reason }], usage }),
    '[DONE]',
  ];
  const body = lines.map((line) => `data: ${line}\n\n`).join('');
  return { status: 200, headers: { 'content-type': 'text/event-stream' }, body };
}

function quotaSpent(resetsAt: number): HttpAnswer {
  const error = { message: 'You exceeded your current quota.', type: 'insufficient_quota', code: 'insufficient_quota' };
  return tooManyRequests({ error }, { 'retry-after': `${Math.ceil(resetsAt - Date.now() / 1000)}` });
}
