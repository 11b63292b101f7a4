import { spawn } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readProcess } from '../../src/system/processes.ts';
import { fromNow, GOAL, unwatchedRepo } from '../support/conversation.ts';
import { createLog, type LogProvider, type LogWriter } from '../support/logs/index.ts';
import { createFolder, createRepo, writeFiles } from '../support/repo.ts';
import type { Step } from '../support/sandbox.ts';

const RULE = 'Tokens never live longer than fifteen minutes.';

function started() {
  const world = unwatchedRepo();
  world.baton.json('task', 'start', GOAL);
  /** A step in which the stand-in logs this, dated after its own start. */
  const logs = (provider: LogProvider, write: (log: LogWriter) => LogWriter): Step => {
    const log = createLog(provider, { home: createFolder(), cwd: world.repo.root, startedAt: fromNow(60) });
    return { only: provider, log: readFileSync(write(log.user(RULE)).save().path, 'utf8') };
  };
  const limited = (provider: LogProvider, seconds = 3600): Step[] => [
    logs(provider, (log) => log.limit(fromNow(seconds))),
    { only: provider, wait: true },
  ];
  const limits = (...args: string[]) =>
    Object.fromEntries(world.baton.json(...args, 'usage').limits.map(({ provider, limit }) => [provider, limit]));
  const open = (args: string[], steps: Step[]) => world.baton.open(args, steps, { columns: 200 });
  return { ...world, logs, limited, limits, open };
}

describe('a relay', () => {
  it('ends the limited provider, checkpoints, and starts the next with the brief', async () => {
    const { baton, limited, open } = started();
    const terminal = open(
      ['switch', 'claude', '--relay', 'Codex'],
      [{ only: 'claude', write: 'half.ts' }, ...limited('claude')],
    );
    await terminal.waitFor(/Codex takes over in \ds/);
    const [claude] = baton.launches();
    expect(await readProcess(claude.pid)).toBeUndefined();
    expect((await terminal.waitForExit()).exitCode).toBe(0);
    expect(baton.launches()[1].contexts[0]).toMatch(/hit its usage limit[\s\S]*fifteen minutes[\s\S]*half.ts/);
    expect(baton.json('session', 'show', '1')).toMatchObject({ limitKind: 'quota', lastCheckpoint: { kind: 'exit' } });
  });

  it('is cancelled by any key', async () => {
    const { baton, limited, open } = started();
    const terminal = open(['switch', 'claude', '--relay', 'codex'], limited('claude'));
    await terminal.waitFor('Any key cancels');
    terminal.type('z');
    expect((await terminal.waitForExit()).exitCode).toBe(1);
    expect(terminal.screen()).toMatch(/cancelled[\s\S]*baton switch codex/);
    expect(baton.launches()).toHaveLength(1);
  });

  it('names the earliest reset when all are limited, and waits only if told to', async () => {
    const { baton, limited, open } = started();
    const both = [...limited('claude', 7200), ...limited('codex', 1830)];
    const terminal = open(['switch', 'claude', '--relay', 'codex'], both);
    expect((await terminal.waitForExit()).exitCode).toBe(1);
    expect(terminal.screen()).toMatch(
      /Every provider in the relay is limited. Codex is the first to return: back in 30m/,
    );

    writeFiles(baton.home, { '.config/baton/config.yml': 'relay:\n  providers: [claude, codex]\n  wait: true\n' });
    const waiting = open(['switch', 'claude', '--new-session'], both);
    await waiting.waitFor(/All are limited. Codex takes over in (29|30)m/);
    expect(waiting.screen()).toContain('! Claude Code hit its usage limit');
  });

  it('stops at its cap on rounds', async () => {
    const { baton, limited, open } = started();
    const args = ['switch', 'claude', '--relay', 'codex', '--relay-wait', '--relay-rounds', '1'];
    const terminal = open(args, [...limited('claude', -5), ...limited('codex', -5)]);
    await terminal.waitForExit();
    expect(terminal.screen()).toContain('at its cap of 1 round');
    expect(baton.launches()).toHaveLength(2);
  });

  it('gives the native arguments to the first provider each time, and to no other', async () => {
    const { baton, limited, open } = started();
    const relay = ['--relay', 'codex', '--relay-wait', '--relay-rounds', '2'];
    const steps = [...limited('claude', -5), ...limited('codex', -5)];
    const terminal = open(['switch', 'claude', ...relay, '--', '--permission-mode', 'plan'], steps);
    await expect.poll(() => baton.launches().length, { timeout: 30_000 }).toBeGreaterThan(2);
    process.kill(terminal.pid, 'SIGTERM');
    await terminal.waitForExit();
    expect(
      baton
        .launches()
        .slice(0, 3)
        .map(({ args }) => args.includes('plan')),
    ).toEqual([true, false, true]);
  });

  it('starts nobody beside an agent that the user has opened meanwhile', async () => {
    const { baton, limited, log, open } = started();
    const terminal = open(['switch', 'claude', '--relay', 'codex'], limited('claude'));
    const agent = spawn('sleep', ['60'], { argv0: 'claude' });
    onTestFinished(() => void agent.kill());
    await terminal.waitFor('Any key cancels');
    const { id } = log('claude', { startedAt: fromNow(120) })
      .user('Something else')
      .agent('Yes.')
      .save();
    const marker = { pid: agent.pid, sessionId: id, startedAt: Date.now() };
    writeFiles(baton.home, { [`.claude/sessions/${agent.pid}.json`]: JSON.stringify(marker) });
    await terminal.waitFor(`(pid ${agent.pid})`);
    expect(baton.launches()).toHaveLength(1);
  });

  it('takes neither test output nor an old limit for a limit', async () => {
    const { baton, log, logs, open } = started();
    log('claude', { startedAt: fromNow(-600) })
      .user(GOAL)
      .limit(fromNow(-60))
      .save();
    baton.json('session', 'adopt', '--attach');
    const output = logs('codex', (one) =>
      one.run('npm test', 1, 'rate_limit_429 usage_limit_exceeded').agent('You hit your usage limit'),
    );
    for (const provider of ['claude', 'codex']) {
      const terminal = open(['switch', provider, '--relay', 'claude,codex'], [output, { wait: true }]);
      await terminal.waitFor('is waiting');
      await expect(terminal.waitForExit(2500)).rejects.toThrow('is running');
      terminal.type('\r');
      expect((await terminal.waitForExit()).exitCode).toBe(0);
    }
  });

  it('is off by default and cannot be switched on by a repository; the exit offers the switch', async () => {
    const { repo, baton, limited, open } = started();
    repo.write({ '.baton.yml': 'relay: [codex]\n' });
    const terminal = open(['switch', 'claude'], limited('claude'));
    await terminal.waitFor('is waiting');
    await expect(terminal.waitForExit(2500)).rejects.toThrow('is running');
    terminal.type('\r');
    await terminal.waitForExit();
    expect(terminal.screen()).toMatch(
      /hit its usage limit[\s\S]*back in 59m[\s\S]*ignored `relay`[\s\S]*baton switch codex/,
    );
    expect(baton.launches()).toHaveLength(1);
  });

  it('is refused at the start when it names a provider that cannot run', () => {
    const { baton } = started();
    expect(baton.run('switch', 'claude', '--relay', 'codx', '--dry-run').stderr).toContain('no provider named "codx"');
    const missing = baton.run('switch', 'claude', '--relay', 'gemini', '--dry-run');
    expect(missing).toMatchObject({ code: 1, stderr: expect.stringMatching(/relay names Gemini[\s\S]*--no-relay/) });
  });
});

describe('a limit', () => {
  it('from a conversation without baton holds in other projects, outlives its log, and stays with its account', () => {
    const { baton, log, limits } = started();
    const resetsAt = new Date(Math.floor(fromNow(3600).getTime() / 1000) * 1000);
    const { path } = log('claude').user(GOAL).limit(resetsAt).save();
    const elsewhere = ['-C', createRepo().root];
    expect(limits(...elsewhere)).toMatchObject({
      claude: { kind: 'quota', resetsAt: resetsAt.toISOString() },
      codex: null,
    });
    rmSync(path);
    expect(limits().claude.kind).toBe('quota');
    writeFiles(baton.home, {
      '.config/baton/config.yml': `providers: {claude: {env: {CLAUDE_CONFIG_DIR: ${baton.home}/work}}}`,
    });
    expect(limits().claude).toBeNull();
  });

  it('is lifted by later work, and by its reset', () => {
    const { log, limits } = started();
    const conversation = log('claude').user(GOAL).limit(fromNow(3600)).save();
    log('codex', { startedAt: fromNow(-60) })
      .user(GOAL)
      .limit(fromNow(-1))
      .save();
    expect(limits()).toMatchObject({ claude: { kind: 'quota' }, codex: null });
    conversation.at(new Date()).user('Again').agent('Back.').save();
    expect(limits().claude).toBeNull();
  });
});
