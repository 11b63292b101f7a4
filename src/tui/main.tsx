import { constants } from 'node:os';
import { type RenderOptions, render } from 'ink';
import { createDashboard, type Dashboard } from '../../store/dashboard.ts';
import { Project } from '../core/project/project.ts';
import { asBatonError, BatonError } from '../domain/errors.ts';
import { oneLine } from '../domain/text.ts';
import { App } from './app.tsx';
import { Keyboard } from './keyboard.ts';

const OPTIONS: RenderOptions = {
  alternateScreen: true,
  exitOnCtrlC: false,
  patchConsole: false,
  // Ink would draw nothing until the end wherever `CI` is set.
  interactive: true,
  // At Ink's 30 a second, a key that follows another frame closely waits up to 33 ms.
  maxFps: 250,
};

/** Shows the dashboard until the user quits. It reports its own errors. */
export async function runDashboard(dir: string): Promise<void> {
  try {
    if (!process.stdin.isTTY || !process.stdout.isTTY) {
      throw new BatonError('no_terminal', 'The dashboard needs a terminal.', '`baton status` works without one.');
    }
    await show(createDashboard(new Project(dir)));
  } catch (error) {
    const { message, hint } = asBatonError(error);
    console.error(process.env.BATON_DEBUG ? error : `${oneLine(message)}\n${oneLine(hint)}`);
    process.exitCode = 1;
  }
  // A slow Git or provider probe must not keep the shell waiting.
  process.exit();
}

async function show(dashboard: Dashboard): Promise<void> {
  const keyboard = new Keyboard(dashboard);
  const stopListening = listenForEnd(dashboard);
  // Ink does this only after the first frame, and a key in between would be echoed, or be a signal.
  process.stdin.setRawMode(true);
  try {
    await render(<App dashboard={dashboard} keyboard={keyboard} />, OPTIONS).waitUntilExit();
  } finally {
    stopListening();
    // Ink may have ended on an error, and a relay must not go on without a screen.
    dashboard.terminal.quit();
    await keyboard.idle();
    await dashboard.checkRun.cancel();
    dashboard.project.close();
  }
}

/** Ends in good order on a signal or a closed terminal. Once the returned function is called, Ctrl-C kills. */
function listenForEnd({ terminal, notice }: Dashboard): () => void {
  const end = (signal: NodeJS.Signals): void => {
    process.exitCode = 128 + constants.signals[signal];
    terminal.quit();
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    if (!terminal.launching) end(signal);
  };
  // Leaving raw mode fails on a closed terminal, which would ask to quit again, without end.
  const hangUp = (): void => {
    if (!terminal.quitting) end('SIGHUP');
  };
  process.on('SIGTERM', end).on('SIGHUP', end).on('SIGINT', interrupt).on('SIGQUIT', interrupt);
  process.on('uncaughtException', notice.fail);
  process.stdin.on('error', hangUp).on('end', hangUp);
  process.stdout.on('error', hangUp);
  return () => process.off('SIGINT', interrupt);
}
