import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { addWorktree, createRepo } from '../support/repo.ts';
import { BATON, createSandbox, type SandboxOptions } from '../support/sandbox.ts';
import { Terminal } from '../support/terminal.ts';

function started(options?: SandboxOptions) {
  const repo = createRepo({ 'a.txt': 'a\n' });
  const baton = createSandbox(repo.root, options);
  baton.json('task', 'start', 'Rotate tokens', '-c', 'No new dependencies');
  return { repo, baton };
}

it('carries the work from one provider to the next and back', async () => {
  const { repo, baton } = started();
  const decide = { run: [process.execPath, BATON, 'task', 'update', '--add-decision', 'Hashes in SQLite'] };
  const first = await baton.launch(['switch', 'claude'], [{ write: 'a.txt' }, decide]);
  expect(first.screen).toContain('1 file changed, 1 journal entry, checkpoint #2');

  const second = await baton.launch(['switch', 'CODEX', '--note', 'Mind the cache']);
  const facts = [
    'Claude Code worked last',
    'Mind the cache',
    'No new dependencies',
    'Hashes in SQLite (recorded by claude)',
    'modified: a.txt',
  ];
  for (const fact of facts) expect(second.launch.contexts[0]).toContain(fact);
  expect(second.launch.args.join(' ')).not.toContain('Rotate');

  const third = await baton.launch(['switch', 'claude']);
  expect(third.launch).toMatchObject({ resumed: true, id: first.launch.id });
  expect(baton.json('handoff', 'list')).toMatchObject([
    { fromProvider: 'codex', toProvider: 'claude', status: 'delivered' },
    { fromProvider: 'claude', toProvider: 'codex', status: 'delivered' },
    { fromProvider: null, toProvider: 'claude', status: 'delivered' },
  ]);
  expect(readdirSync(join(repo.root, '.git/baton/launches'))).toEqual([]);
});

it("exits with the provider's code, after a checkpoint", async () => {
  const { baton } = started();
  expect((await baton.launch(['run', 'claude'], [{ write: 'b.txt' }, { exit: 7 }])).code).toBe(7);
  expect(baton.json('checkpoint', 'latest')).toMatchObject({ kind: 'exit', changes: [{ path: 'b.txt' }] });
});

it('gives a long brief to Claude in parts', async () => {
  const { baton } = started();
  baton.json('task', 'update', '--objective', `START ${'word '.repeat(2500)}END`);
  const { contexts } = (await baton.launch(['run', 'claude'])).launch;
  expect(contexts.map((part: string) => part.length <= 10_000)).toEqual([true, true]);
  expect(contexts.join('')).toMatch(/START[\s\S]*END[\s\S]*No new dependencies/);
});

it('does not count a launch as a delivery', async () => {
  const { baton } = started();
  expect((await baton.launch(['switch', 'claude'], [{ skip: 'hooks' }])).screen).toContain('never served');
  expect(baton.json('handoff', 'show', '1').status).toBe('missed');
});

it('stores nothing on a dry run', () => {
  const { repo, baton } = started();
  const plan = JSON.parse(baton.run('switch', 'codex', '--dry-run', '--json', '--', '-m', 'x').stdout);
  expect(plan.argv.join(' ')).toContain('-m x');
  expect(plan.brief.text).toContain('No new dependencies');
  expect(readdirSync(join(repo.root, '.git/baton'))).toEqual(['state.db']);
  expect(readdirSync(baton.home)).toEqual(['bin']);
  expect(baton.json('status').counts).toMatchObject({ sessions: 0, handoffs: 0, checkpoints: 0 });
});

it('starts a task from a piped objective, and gives the provider the keyboard', async () => {
  const { root } = createRepo({ 'a.txt': 'a\n' });
  const baton = createSandbox(root);
  const env = { ...baton.env, STAND_IN_STEPS: '[{"wait":true}]' };
  const script = 'printf "\\n# Fix login\\r\\nDetails" | "$0" "$1" start claude --stdin';
  const terminal = new Terminal('/bin/sh', ['-c', script, process.execPath, BATON], { cwd: root, env });
  onTestFinished(() => terminal.close());
  await terminal.waitFor('claude is waiting');
  terminal.type('bye\r');
  expect((await terminal.waitForExit()).exitCode).toBe(0);
  expect(baton.json('task', 'show')).toMatchObject({ title: 'Fix login', objective: '# Fix login\nDetails' });
});

describe.each(['claude', 'codex'])('resuming %s', (provider) => {
  it('follows the conversation through /clear, and puts the rules back', async () => {
    const { baton } = started();
    const { launch } = await baton.launch(['run', provider], [{ start: 'clear' }]);
    expect(launch.contexts[1]).toContain('No new dependencies');
    expect(baton.json('session', 'show', '1').conversations).toHaveLength(2);
    expect((await baton.launch(['resume'])).launch).toMatchObject({ resumed: true, id: launch.id });
  });

  it('never replaces a deleted conversation unasked', async () => {
    const { baton } = started();
    rmSync((await baton.launch(['run', provider])).launch.log);
    for (const command of ['switch', 'resume']) {
      expect(await baton.launch([command, provider])).toMatchObject({
        code: 1,
        screen: expect.stringContaining('is gone'),
      });
    }
    expect((await baton.launch(['switch', provider, '--new-session'])).launch.resumed).toBe(false);
  });

  it('does not mistake a conversation that never had a turn for a deleted one', async () => {
    const { baton } = started();
    await baton.launch(['run', provider], [{ skip: 'log' }]);
    expect((await baton.launch(['resume', provider])).screen).toContain('has no conversation');
    expect(await baton.launch(['switch', provider])).toMatchObject({ code: 0, launch: { resumed: false } });
  });
});

describe('one agent per worktree', () => {
  it('names the holder, and leaves other worktrees free', async () => {
    const { repo, baton } = started();
    await baton.open(['run', 'claude'], [{ wait: true }]).waitFor('claude is waiting');
    const refused = await baton.launch(['switch', 'codex']);
    expect(refused.code).toBe(1);
    expect(refused.screen).toContain(`Claude Code (session 1, pid ${refused.launch.pid}`);
    expect(baton.json('checkpoint', 'create').kind).toBe('manual');

    const side = addWorktree(repo, 'side').root;
    baton.json('-C', side, 'task', 'start', 'Side');
    expect((await baton.launch(['-C', side, 'switch', 'codex'])).code).toBe(0);
  });

  it('lets exactly one of several racing launches in', async () => {
    const { baton } = started();
    const terminals = [1, 2, 3, 4].map(() => baton.open(['run', 'claude'], [{ wait: true }], { columns: 200 }));
    const screens = await Promise.all(terminals.map((terminal) => terminal.waitFor(/is waiting|is working/)));
    expect(screens.filter((screen) => screen.includes('is waiting'))).toHaveLength(1);
  });

  it('counts a provider that outlives a killed baton, and then resumes its conversation', async () => {
    const { baton } = started();
    const terminal = baton.open(['run', 'claude'], [{ wait: 'forever' }]);
    await terminal.waitFor('claude is waiting');
    const [orphan] = baton.launches();
    process.kill(terminal.pid, 'SIGKILL');
    await terminal.waitForExit();
    const refusal = (await baton.launch(['switch', 'codex'])).screen;
    process.kill(orphan.pid, 'SIGKILL');
    expect(refusal).toContain(`pid ${orphan.pid}`);

    await vi.waitFor(() => expect(baton.json('session', 'list')).toMatchObject([{ status: 'lost' }]), 10_000);
    expect((await baton.launch(['resume'])).launch).toMatchObject({ resumed: true, id: orphan.id });
    expect(baton.json('session', 'show', '1')).toMatchObject({ status: 'lost', endedAt: null });
  });

  it('takes the exit checkpoint when the terminal closes', async () => {
    const { baton } = started();
    const terminal = baton.open(['run', 'claude'], [{ write: 'b.txt' }, { wait: true }]);
    await terminal.waitFor('claude is waiting');
    await terminal.close();
    expect(baton.json('checkpoint', 'latest')).toMatchObject({ kind: 'exit', changes: [{ path: 'b.txt' }] });
  });
});

describe('a launch that cannot happen', () => {
  it('says why in a line, with a hint, and stores nothing', () => {
    const { repo, baton } = started({ providers: ['claude'] });
    expect(baton.run('switch', 'clod').stderr).toMatch(/^baton: .*"clod".*\n.*claude, codex.*\n$/);
    expect(baton.run('switch', 'codex').stderr).toMatch(/^baton: Codex is not installed.*\n.*npm install.*\n$/);
    expect(baton.run('switch', 'claude').stderr).toMatch(/^baton: .*needs a terminal.*\n.+\n$/);
    expect(existsSync(join(repo.root, '.git/baton/locks'))).toBe(false);
  });

  it("is not the next handoff's source", async () => {
    const { baton } = started();
    await baton.launch(['run', 'codex']);
    writeFileSync(join(baton.bin, 'claude'), '#!/no/such/interpreter\n');
    expect((await baton.launch(['switch', 'claude'])).screen).toContain('could not be started');
    expect((await baton.launch(['switch', 'codex'])).launch.contexts[0]).toContain('Codex worked last');
  });
});

it('keeps a note through a compaction, and in the journal', async () => {
  const { baton } = started();
  const { launch } = await baton.launch(['switch', 'codex', '--note', 'Never push'], [{ start: 'compact' }]);
  expect(launch.contexts.at(-1)).toContain('Never push');
  expect(baton.json('task', 'show').progress.notes).toMatchObject([{ text: 'Never push' }]);
});

it("sends an agent's shell writes to its own task", async () => {
  const { baton } = started();
  const run = (...args: string[]) => ({ run: [process.execPath, BATON, 'task', ...args] });
  await baton.launch(['run', 'codex'], [run('start', 'Another'), run('update', '--add-decision', 'About the first')]);
  expect(baton.json('task', 'show', '1').progress.decisions).toHaveLength(1);
});
