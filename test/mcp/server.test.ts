import { spawnSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { updateTask } from '../../src/core/tasks/update.ts';
import { createRepo } from '../support/repo.ts';
import { BATON, createSandbox } from '../support/sandbox.ts';

async function connect(cwd: string, env: Record<string, string>) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BATON, 'mcp', 'serve'], cwd, env }),
  );
  onTestFinished(() => client.close());
  const call = async (name: string, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return `${isError ? 'ERROR ' : ''}${content[0].text}`;
  };
  return { call, tools: (await client.listTools()).tools.map(({ name }) => name) };
}

function started() {
  const repo = createRepo({ 'a.txt': 'a\n' });
  const baton = createSandbox(repo.root);
  baton.json('task', 'start', 'Rotate tokens');
  return { repo, baton };
}

async function inSession({ repo, baton } = started()) {
  const terminal = baton.open(['run', 'codex'], [{ skip: 'hooks' }, { wait: true }]);
  await terminal.waitFor('codex is waiting');
  return { repo, baton, terminal, ...(await connect(baton.home, baton.launches()[0].env)) };
}

it('only reads outside a session', async () => {
  const { repo, baton } = started();
  repo.write({ 'b.txt': '' });
  const { call, tools } = await connect(repo.root, baton.env);
  expect(tools).toEqual(baton.json('mcp', 'status').tools.read);
  expect(JSON.parse(await call('get_project_context'))).toMatchObject({ activeTask: { id: 1 }, session: null });
  expect(JSON.parse(await call('get_repository_status')).changes).toMatchObject([{ path: 'b.txt' }]);
  expect(await call('get_latest_checkpoint')).toContain('no checkpoint');
  expect(await call('get_handoff_context')).toContain('Rotate tokens');
  await expect(call('record_issue', { items: ['x'] })).rejects.toThrow('not found');
});

it("writes to the session's task, in the provider's name", async () => {
  const { baton, call } = await inSession();
  baton.json('task', 'start', 'Another task, now the active one');
  await call('add_remaining', { items: ['One', 'Two'] });
  await call('mark_completed', { items: ['one'] });
  await call('set_current_work', { current_work: 'Two' });
  await call('record_issue', { items: ['Flaky'] });
  await call('record_decision', { decision: 'SQLite', reason: 'Already there' });
  await call('record_decision', { decision: 'Redis', kind: 'rejected' });
  await call('record_decision', { decision: 'No new dependencies', kind: 'rule' });
  await call('create_checkpoint', { test_summary: '3 pass' });
  expect(JSON.parse(await call('get_current_task'))).toMatchObject({
    id: 1,
    work: { text: 'Two' },
    remaining: [{ text: 'Two' }],
    done: [{ text: 'One' }],
    issues: [{ text: 'Flaky' }],
    decisions: [{ text: 'SQLite', reason: 'Already there', author: 'codex' }],
    rejected: [{ text: 'Redis' }],
    constraints: [{ text: 'No new dependencies' }],
    tests: [{ text: '3 pass' }],
  });
  expect(await call('add_remaining', { items: [' '] })).toMatch(/^ERROR .*empty/);
  expect(await call('set_current_work', { work: 'A misnamed field must not clear it' })).toMatch(/^ERROR/);
});

it.each(['ended', 'was killed'])('cannot write once its session %s', async (how) => {
  const { baton, terminal, call } = await inSession();
  if (how === 'ended') terminal.type('\r');
  else for (const pid of [terminal.pid, baton.launches()[0].pid]) process.kill(pid, 'SIGKILL');
  await terminal.waitForExit();
  expect(await call('record_issue', { items: ['Too late'] })).toMatch(/^ERROR .*has ended/);
  expect(baton.json('task', 'show').journal).toEqual([]);
});

it('counts the brief as delivered only after its last page', async () => {
  const project = started();
  project.baton.json('task', 'update', '--objective', 'word '.repeat(2500));
  const { baton, call } = await inSession(project);
  expect(await call('get_handoff_context')).toContain('Page 1 of 2');
  expect(baton.json('handoff', 'show', '1').status).toBe('prepared');
  await call('get_handoff_context', { page: 2 });
  expect(baton.json('handoff', 'show', '1')).toMatchObject({ status: 'delivered', deliveredBy: 'mcp' });
});

it('pages through all of a 140 KB objective', async () => {
  const { repo, baton } = started();
  const objective = Array.from({ length: 10_000 }, (_, index) => `目標 ${index} 🙂`).join(' ');
  updateTask(baton.openProject(), { objective });
  const { call } = await connect(repo.root, baton.env);
  const pages = [await call('get_handoff_context', { full: true })];
  while (pages.at(-1)?.includes('Call again'))
    pages.push(await call('get_handoff_context', { page: pages.length + 1 }));
  expect(pages.map((page) => page.replace(/\n\[Page .*$/, '')).join('')).toContain(objective);
});

it('exits at the end of its input', () => {
  const { repo, baton } = started();
  const options = { cwd: repo.root, env: baton.env, input: '', encoding: 'utf8', timeout: 10_000 } as const;
  expect(spawnSync(process.execPath, [BATON, 'mcp', 'serve'], options)).toMatchObject({ status: 0, stdout: '' });
});
