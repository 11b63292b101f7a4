import { expect, onTestFinished, test } from 'vitest';
import { KEYS, Terminal } from './terminal.ts';

function shell(script: string) {
  const terminal = new Terminal('sh', ['-c', script], { env: { PATH: process.env.PATH }, columns: 40, rows: 5 });
  onTestFinished(() => terminal.close());
  return terminal;
}

test('passes on keys and a new size, and reports the exit', async () => {
  const terminal = shell('echo ready; read word; echo "$word $(stty size)"; exit 3');
  await terminal.waitFor('ready');
  terminal.resize(50, 7);
  terminal.type(`size${KEYS.enter}`);
  expect(await terminal.waitForExit()).toEqual({ exitCode: 3, signal: 0 });
  expect(terminal.screen()).toContain('size 7 50');
});

test('keeps the scrollback apart from the alternate screen', async () => {
  const terminal = shell(String.raw`seq 20; printf '\033[?1049h\033[?25lcovered'; read word`);
  expect(await terminal.waitFor('covered')).not.toContain('20');
  expect(terminal.scrollback()).toMatch(/^1\n2\n[\d\n]*20$/);
  expect(terminal.modes()).toMatchObject({ alternateScreen: true, cursorVisible: false });
  await expect(terminal.waitFor('absent', 0)).rejects.toThrow('covered');
});
