import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { pi } from '../../src/providers/pi/pi.ts';
import { createLog } from '../support/logs/index.ts';
import { tempHome } from './logs/support.ts';

const fromNow = (seconds: number) => new Date(Date.now() + seconds * 1000);

async function startPi(cwd: string) {
  const script = "process.title = 'pi'; console.log('ready'); setInterval(() => {}, 1000)";
  const child = spawn(process.execPath, ['-e', script], { cwd });
  onTestFinished(() => void child.kill());
  await once(child.stdout, 'data');
  return child;
}

function talk(cwd: string, startedAt: Date) {
  const { id, path } = createLog('pi', { home: cwd, cwd, startedAt }).user('Begin').save();
  return () => pi.findAgent({ nativeId: id, logPath: path }, { HOME: cwd });
}

test('a process in another folder, or one that started after the last activity, is not the agent', async () => {
  const [here, there] = [tempHome(), tempHome()];
  await startPi(here);
  expect(await talk(there, fromNow(5))()).toBeUndefined();
  expect(await talk(here, fromNow(-60))()).toBeUndefined();
});

test('the only process in the folder is ended', async () => {
  const cwd = tempHome();
  const child = await startPi(cwd);
  const agent = await talk(cwd, fromNow(5))();
  expect(agent.pid).toBe(child.pid);
  await agent.end();
  await expect.poll(() => child.signalCode).toBe('SIGTERM');
});

test.each([
  ['another process', (cwd: string) => startPi(cwd)],
  ['another conversation', (cwd: string) => talk(cwd, fromNow(9))],
])('nothing is ended when there is %s in the folder', async (_, addAnother) => {
  const cwd = tempHome();
  const child = await startPi(cwd);
  await addAnother(cwd);
  const agent = await talk(cwd, fromNow(5))();
  await expect(agent.end()).rejects.toMatchObject({ code: 'agent_alive' });
  expect(child.signalCode).toBeNull();
});
