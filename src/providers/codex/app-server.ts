import { createInterface } from 'node:readline';
import { spawnGroup } from '../../system/process-group.ts';
import { ANSWER_TIMEOUT_MS, type Installation } from '../provider.ts';

const HELLO = 1;
const QUESTION = 2;

/** Starts Codex's JSON-RPC server for one question. Rejects when there is no answer in time. */
export async function askAppServer<Answer>(
  { executable, env }: Installation,
  args: readonly string[],
  method: string,
  params: object,
): Promise<Answer> {
  const { child: server, end } = spawnGroup(executable, ['app-server', ...args], { env });
  const timer = setTimeout(end, ANSWER_TIMEOUT_MS);
  server.stderr.resume();
  // A server that is gone shows as a missing answer.
  for (const source of [server, server.stdin]) source.on('error', end);
  const send = (message: object): boolean => server.stdin.write(`${JSON.stringify(message)}\n`);
  let answer: Answer | undefined;
  send({ id: HELLO, method: 'initialize', params: { clientInfo: { name: 'baton', version: '1' } } });
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result } = line.startsWith('{') ? JSON.parse(line) : { id: null, result: null };
    if (id === HELLO) {
      send({ method: 'initialized' });
      send({ id: QUESTION, method, params });
    } else if (id === QUESTION) {
      answer = result;
      // The server exits at the end of its input, and drops what it has not answered by then.
      server.stdin.end();
    }
  }
  clearTimeout(timer);
  if (!answer) throw new Error(`Codex did not answer ${method}.`);
  return answer;
}
