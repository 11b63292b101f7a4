import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { claude } from '../../src/providers/claude/claude.ts';
import { codex } from '../../src/providers/codex/codex.ts';
import { endProcess } from '../../src/system/end-process.ts';
import { readProcess, readStartTicks } from '../../src/system/processes.ts';
import { createFolder, writeFiles } from '../support/repo.ts';

const conversation = { nativeId: 'abc', logPath: null };
const LOCK = '.codex/thread-writer-locks/abc.lock';

/** A process that `ps` shows under `name`. Resolves once its script has run, with what the script gave. */
async function start(name: string, script = '0', ...args: string[]) {
  const program = `console.log(String(${script})); setInterval(() => {}, 1000)`;
  const child = spawn(process.execPath, ['-e', program, '--', ...args], { argv0: name });
  onTestFinished(() => void child.kill('SIGKILL'));
  const [output] = await once(child.stdout, 'data');
  return { pid: child.pid, output: String(output), exited: once(child, 'exit') };
}

describe('endProcess', () => {
  test('asks first, even a process that is stopped', async () => {
    const { pid, exited } = await start('agent', 'process.on("SIGTERM", () => process.exit(7))');
    process.kill(pid, 'SIGSTOP');
    await endProcess(pid);
    expect(await exited).toEqual([7, null]);
  });

  test('forces one that does not listen, and ends the command that it was running', async () => {
    const script = 'process.on("SIGTERM", () => {}) && child_process.spawn("sleep", ["60"], { detached: true }).pid';
    const { pid, output, exited } = await start('agent', script);
    await endProcess(pid);
    expect(await exited).toEqual([null, 'SIGKILL']);
    expect(await readProcess(Number(output))).toBeUndefined();
  }, 20_000);
});

describe('Claude', () => {
  function find(pid: number, fields = {}) {
    const record = { pid, sessionId: 'abc', startedAt: Date.now(), procStart: readStartTicks(pid), ...fields };
    const files = { '.claude/sessions/1.json': '{"half', [`.claude/sessions/${pid}.json`]: JSON.stringify(record) };
    const HOME = createFolder(files);
    return { HOME, agent: claude.findAgent(conversation, { HOME }) };
  }

  test('is alive only when the record is of this very process', async () => {
    const { pid } = await start('claude');
    expect(await find(pid).agent).toMatchObject({ pid });
    expect(await find(pid, { procStart: undefined }).agent).toMatchObject({ pid });
    const startedAt = Date.now() - 60_000;
    for (const fields of [{ sessionId: 'other' }, { procStart: '1', startedAt }, { procStart: undefined, startedAt }]) {
      expect(await find(pid, fields).agent).toBeUndefined();
    }
    expect(await find((await start('editor')).pid).agent).toBeUndefined();
  });

  test('is not ended once it has gone on to another conversation', async () => {
    const { pid } = await start('claude');
    const { HOME, agent } = find(pid);
    const live = await agent;
    writeFiles(HOME, { [`.claude/sessions/${pid}.json`]: JSON.stringify({ pid, sessionId: 'other' }) });
    await live.end();
    expect(await readProcess(pid)).toBeDefined();
  });
});

// The way of macOS needs only lsof, so it is tried wherever that is installed.
describe.each([process.platform, ...(which.sync('lsof', { nothrow: true }) ? ['darwin'] : [])])('Codex on %s', (os) => {
  async function find(name: string, ...args: string[]) {
    const HOME = createFolder({ [LOCK]: '' });
    const { pid } = await start(name, `fs.openSync(${JSON.stringify(join(HOME, LOCK))}, "r")`, ...args);
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue(os as NodeJS.Platform);
    onTestFinished(() => platform.mockRestore());
    return { pid, agent: await codex.findAgent(conversation, { HOME }) };
  }

  test('is the Codex that holds the lock, and no other program', async () => {
    expect((await find('backup')).agent).toBeUndefined();
    const { pid, agent } = await find('codex');
    await agent.end();
    expect(await readProcess(pid)).toBeUndefined();
  });

  test.each([[['app-server']], [['app-server', '--managed-daemon']]])('%j is never signalled', async (args) => {
    const { pid, agent } = await find('codex', ...args);
    await expect(agent.end()).rejects.toMatchObject({ code: 'agent_alive' });
    expect(await readProcess(pid)).toBeDefined();
  });
});
