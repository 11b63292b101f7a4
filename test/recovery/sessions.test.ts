import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { dryRunLaunch } from '../../src/core/sessions/dry-run.ts';
import { findHolder } from '../../src/core/sessions/holder.ts';
import { addWorktree } from '../support/repo.ts';
import { crash, kill, openSession, sql, started } from './support.ts';

const kinds = (baton, ...where: string[]) => baton.json(...where, 'checkpoint', 'list').map(({ kind }) => kind);

describe('after a crash', () => {
  it('reads and dry runs change nothing; the next write closes the session', async () => {
    const { baton, state, database } = started();
    const launch = await crash(baton, ['run', 'claude'], [{ write: 'b.txt' }]);
    for (const read of [
      'status',
      'task list',
      'session list',
      'handoff preview codex',
      'switch codex --dry-run',
      'doctor',
    ]) {
      expect(baton.run(...read.split(' ')).code).toBe(0);
    }
    expect(baton.json('recover', '--dry-run').sessions).toMatchObject([{ session: { id: 1, status: 'lost' } }]);
    expect(sql(database, 'SELECT status FROM sessions')).toEqual([{ status: 'running' }]);
    expect(existsSync(join(state, 'launches/main/brief.md'))).toBe(true);

    expect(baton.run('task', 'update', '--work', 'On').stderr).toMatch(/Recovered session #1.*Checkpoint #2/);
    expect(sql(database, 'SELECT status, ended_at FROM sessions')).toEqual([{ status: 'lost', ended_at: null }]);
    expect(baton.json('checkpoint', 'latest')).toMatchObject({ kind: 'recovery', changes: [{ path: 'b.txt' }] });
    expect(readdirSync(join(state, 'launches'))).toEqual([]);
    expect(baton.run('recover').stdout).toBe('Nothing to recover.\n');
    expect((await baton.launch(['resume'])).launch).toMatchObject({ resumed: true, id: launch.id });
  });

  it('takes one checkpoint when several recover at once', async () => {
    const { baton } = started();
    await crash(baton, ['run', 'codex']);
    const results = await Promise.all([1, 2, 3, 4, 5, 6].map(() => baton.runAsync('recover', '--json')));
    expect(results.flatMap(({ stdout }) => JSON.parse(stdout).sessions)).toHaveLength(1);
    expect(kinds(baton)).toEqual(['recovery', 'start']);
  });

  it('reaches every worktree, also one that is gone, and spares a live session', async () => {
    const { repo, baton, database } = started();
    const [side, gone] = [addWorktree(repo, 'side').root, addWorktree(repo, 'gone').root];
    const sessions = [];
    for (const root of [side, gone]) {
      baton.json('-C', root, 'task', 'start', 'Elsewhere');
      sessions.push(await openSession(baton, ['-C', root, 'run', 'codex'], [{ write: 'there.txt' }]));
    }
    await openSession(baton, ['run', 'claude']);
    for (const { terminal, launch } of sessions) for (const pid of [terminal.pid, launch.pid]) await kill(pid);
    rmSync(gone, { recursive: true });

    const recovered = baton.json('recover').sessions.sort((a, b) => a.session.id - b.session.id);
    expect(recovered).toMatchObject([
      { root: side, checkpoint: { kind: 'recovery' } },
      { root: null, checkpoint: null },
    ]);
    expect(baton.json('-C', side, 'checkpoint', 'latest').changes).toMatchObject([{ path: 'there.txt' }]);
    expect(sql(database, 'SELECT status FROM sessions')).toEqual(
      ['lost', 'lost', 'running'].map((status) => ({ status })),
    );
  });

  it('does not mistake a conversation that never had a turn for a deleted one', async () => {
    const { baton } = started();
    const { launch: earlier } = await baton.launch(['run', 'claude']);
    await crash(baton, ['run', 'claude'], [{ skip: 'log' }]);
    expect(baton.json('switch', 'claude', '--dry-run').resumes).toBe(earlier.id);
    expect((await baton.launch(['switch', 'claude'])).launch.id).toBe(earlier.id);
  });

  it("keeps the conversation when it recovers without the launch's variables", async () => {
    const { baton } = started();
    const launch = await crash(baton, ['run', 'codex']);
    baton.env.CODEX_HOME = join(baton.home, 'other-account');
    baton.json('recover');
    delete baton.env.CODEX_HOME;
    expect(baton.json('resume', '--dry-run').resumes).toBe(launch.id);
  });

  it('makes up for an exit checkpoint that was never taken, and keeps the end that was seen', async () => {
    const { baton } = started();
    const git = join(baton.bin, 'git');
    await baton.launch(['run', 'codex'], [{ write: 'b.txt' }, { run: ['/bin/mv', git, `${git}-away`] }, { exit: 3 }]);
    renameSync(`${git}-away`, git);
    expect(kinds(baton)).toEqual(['start']);
    const [{ session, checkpoint }] = baton.json('recover').sessions;
    expect(session).toMatchObject({ status: 'ended', exitCode: 3, endedAt: expect.any(String) });
    expect(checkpoint.kind).toBe('recovery');
  });
});

describe('a provider that outlives baton', () => {
  async function expectHeldBy(baton, pid: number) {
    expect(baton.json('recover').sessions).toEqual([]);
    expect((await baton.launch(['switch', 'claude'])).screen).toContain(`pid ${pid}`);
    await kill(pid);
    expect(baton.json('recover').sessions).toHaveLength(1);
  }

  it('holds the worktree although its pid was never recorded', async () => {
    const { baton, database } = started();
    const { terminal, launch } = await openSession(baton, ['run', 'codex']);
    await kill(terminal.pid);
    sql(database, 'UPDATE sessions SET pid = NULL');
    await expectHeldBy(baton, launch.pid);
  });

  it('holds it when its launcher has died too', async () => {
    const { baton } = started();
    const shim = join(baton.bin, 'codex');
    writeFileSync(shim, `${readFileSync(shim, 'utf8').replace('exec ', '')}exit\n`);
    const { terminal, launch } = await openSession(baton, ['run', 'codex']);
    const { pid } = baton.json('status').running;
    expect(pid).not.toBe(launch.pid);
    process.kill(terminal.pid, 'SIGSTOP');
    await kill(pid);
    await kill(terminal.pid);
    await expectHeldBy(baton, launch.pid);
  });

  it('is not a later process with the same pid', async () => {
    const { baton, database } = started();
    await crash(baton, ['run', 'codex']);
    const other = spawn('sleep', ['60']);
    onTestFinished(() => void other.kill());
    sql(database, `UPDATE sessions SET pid = ${other.pid}`);
    expect(baton.json('recover', '--dry-run').sessions).toEqual([]);
    sql(database, `UPDATE sessions SET started_at = '${new Date(Date.now() - 120_000).toISOString()}'`);
    expect(baton.json('recover').sessions).toHaveLength(1);
  });
});

describe('a repository', () => {
  it('that is copied during a session is free, and forks the conversation', async () => {
    const { repo, baton } = started();
    const { launch } = await openSession(baton, ['run', 'claude']);
    const copy = `${repo.root}-copy`;
    execFileSync('cp', ['-Rp', repo.root, copy]);
    expect(baton.json('-C', copy, 'switch', 'claude', '--dry-run')).toMatchObject({
      cwd: copy,
      argv: expect.arrayContaining([launch.id, '--fork-session']),
    });
    expect((await baton.launch(['-C', copy, 'switch', 'codex'])).launch.env.BATON_PROJECT).toBe(copy);
    expect(kinds(baton, '-C', copy)).toEqual(['exit', 'start', 'recovery', 'start']);
    expect(baton.json('status').running).toMatchObject({ id: 1, pid: launch.pid });
    expect(existsSync(join(repo.root, '.git/baton/launches/main/brief.md'))).toBe(true);
  });

  it('that is moved stays held by its agent, then resumes the same conversation', async () => {
    const { repo, baton } = started();
    const { terminal, launch } = await openSession(baton, ['run', 'claude']);
    await kill(terminal.pid);
    const moved = `${repo.root}-moved`;
    renameSync(repo.root, moved);
    const project = baton.openProject(moved);
    expect(findHolder(project)?.pid).toBe(launch.pid);
    await kill(launch.pid);
    const { argv, cwd, resumes } = await dryRunLaunch(project, { mode: 'resume' });
    expect({ cwd, resumes }).toEqual({ cwd: moved, resumes: launch.id });
    expect(argv.join(' ')).not.toMatch(new RegExp(`--fork-session|${repo.root}/`));
  });
});

it('credits a crashed session with its files before any recovery', async () => {
  const { baton } = started();
  await crash(baton, ['run', 'claude'], [{ write: 'b.txt' }]);
  expect(baton.json('checkpoint', 'diff', '1').changes).toMatchObject([
    { path: 'b.txt', authors: [{ kind: 'session', provider: 'claude' }] },
  ]);
});

it('forks in a copy even after the original has moved', async () => {
  const { repo, baton } = started();
  await baton.launch(['run', 'claude']);
  const [copy, moved] = [`${repo.root}-copy`, `${repo.root}-moved`];
  execFileSync('cp', ['-Rp', repo.root, copy]);
  renameSync(repo.root, moved);
  const forks = async (dir) =>
    (await dryRunLaunch(baton.openProject(dir), { mode: 'resume' })).argv.includes('--fork-session');
  expect([await forks(copy), await forks(moved)]).toEqual([true, false]);
});
