import { type Dialect, type Reply, tooManyRequests } from './dialect.ts';

export const google: Dialect = {
  path: /^\/v1beta\/models\/[^:]+:(?:streamG|g)enerateContent$/,
  isTurn: (body, _headers, path) => path.includes(':stream') && body.tools?.length > 0,
  messages: (body) => body.contents,
  toolResults: (body) =>
    body.contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse?.response ?? []),

  answer(reply, _serial, path) {
    if ('quotaResetsAt' in reply) return quotaSpent();
    const json = JSON.stringify({
      candidates: [{ content: { role: 'model', parts: [partOf(reply)] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
    });
    return path.includes(':stream')
      ? { status: 200, headers: { 'content-type': 'text/event-stream' }, body: `data: ${json}\n\n` }
      : { status: 200, headers: { 'content-type': 'application/json' }, body: json };
  },
};

function partOf(reply: Reply): object {
  const call = (name: string, args: object) => ({ functionCall: { name, args } });
  if ('shell' in reply) return call('run_shell_command', { command: reply.shell });
  if ('create' in reply) return call('write_file', { file_path: reply.create, content: reply.content });
  if ('mcp' in reply) return call(`mcp_${reply.server ?? 'baton'}_${reply.mcp}`, reply.args ?? {});
  if ('tool' in reply) return call(reply.tool, reply.input);
  if (!('edit' in reply)) return reply;
  return call('replace', { file_path: reply.edit, old_string: reply.from, new_string: reply.to, instruction: 'Edit' });
}

/** A daily quota, whose error names no reset time. Gemini retries other kinds by itself. */
function quotaSpent() {
  const violations = [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }];
  const details = [{ '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations }];
  const message = 'You exceeded your current quota.';
  return tooManyRequests({ error: { code: 429, status: 'RESOURCE_EXHAUSTED', message, details } }, {});
}
