import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { expect, onTestFinished } from 'vitest';
import { Project } from '../../src/core/project/project.ts';
import { App } from '../../src/tui/app.tsx';
import { Keyboard } from '../../src/tui/keyboard.ts';
import { createDashboard } from '../../store/dashboard.ts';
import { createRepo } from '../support/repo.ts';
import { createSandbox, type SandboxOptions } from '../support/sandbox.ts';

/** A project on real SQLite and Git. `project` is a connection of its own, as another process would have. */
export function setUp(options: SandboxOptions & { root?: string } = {}) {
  const repo = createRepo({ 'README.md': 'one\ntwo\nthree\n' }, 'shop');
  const root = options.root ?? repo.root;
  const sandbox = createSandbox(root, options);
  return { repo, sandbox, project: sandbox.openProject(), open: (size?: Size) => open(root, size) };
}

type Size = [columns: number, rows: number];

async function open(root: string, size: Size = [110, 32]) {
  const dashboard = createDashboard(new Project(root));
  const keyboard = new Keyboard(dashboard);
  const { stdin, stdout, frames, lastFrame, unmount } = render(<App dashboard={dashboard} keyboard={keyboard} />);
  onTestFinished(async () => {
    unmount();
    dashboard.terminal.quit();
    await keyboard.idle();
    await dashboard.checkRun.cancel();
    dashboard.project.close();
  });
  const screen = () => stripVTControlCharacters(lastFrame() ?? '');
  const resize = async (columns: number, rows: number) => {
    Object.defineProperties(stdout, {
      columns: { value: columns, configurable: true },
      rows: { value: rows, configurable: true },
    });
    stdout.emit('resize');
    await expect.poll(() => dashboard.view.window).toEqual({ width: columns, height: rows });
  };
  await resize(...size);
  return {
    dashboard,
    frames,
    screen,
    resize,
    coloured: () => lastFrame() ?? '',
    /** Each string arrives in one read. */
    type: (...reads: string[]) => {
      for (const keys of reads) stdin.write(keys);
    },
    paste: (text: string) => stdin.write(`\x1b[200~${text}\x1b[201~`),
    sees: (text: string | RegExp) => expect.poll(screen).toMatch(text),
  };
}
