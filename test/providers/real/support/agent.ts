import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { KEYS, type Terminal } from '../../../support/terminal.ts';
import type { Screen } from './cli.ts';
import { CLIS } from './clis.ts';
import type { MockModel, ModelRequest, Step } from './mock-model.ts';

/** A turn may include the CLI's first start, at which some unpack themselves. */
const TURN_PATIENCE_MS = 60_000;

let turns = 0;

/** Works a CLI's own interface as its user would. The default serves for Codex too. */
export class Agent {
  private readonly screen: Screen;

  constructor(
    readonly terminal: Terminal,
    private readonly model: MockModel,
    provider = 'claude',
  ) {
    this.screen = CLIS[provider].screen;
  }

  async idle(): Promise<void> {
    await this.terminal.waitFor(this.screen.idle);
  }

  /** Sends a message, lets the model take the steps, and returns that turn's requests. */
  async say(message: string, ...steps: Step[]): Promise<ModelRequest[]> {
    const finish = scriptTurn(this.model, ...steps);
    await this.submit(message);
    return finish(this.terminal);
  }

  /** Pasted, because Codex reads Enter straight after fast typing as a line break. */
  async submit(line: string): Promise<void> {
    await this.idle();
    this.terminal.paste(line);
    await this.terminal.waitFor((screen) => this.screen.holds(screen, line));
    await sleep(this.screen.pasteGuardMs ?? 0);
    this.terminal.type(KEYS.enter);
  }

  /** A CLI may draw a dialog or a prompt before it listens for keys there. */
  async pressUntil(key: string, done: (screen: string) => boolean): Promise<void> {
    const press = async () => {
      this.terminal.type(key);
      await sleep(500);
      return done(this.terminal.screen());
    };
    await expect.poll(press).toBe(true);
  }

  /** `visible` is something said so far, which leaves the screen with the old conversation. */
  async clear(visible: string): Promise<void> {
    await this.submit(this.screen.clear);
    await this.terminal.waitForGone(visible);
  }

  async compact(summary: string): Promise<void> {
    this.model.script({ text: summary });
    await this.submit('/compact');
    await this.terminal.waitFor(/compacted/i);
  }

  /** Ends the CLI and the program around it. */
  async exit(): Promise<number> {
    await this.submit(this.screen.quit);
    return (await this.terminal.waitForExit()).exitCode;
  }
}

/** Scripts a whole turn. The result waits for its end on a terminal, and returns its requests. */
export function scriptTurn(model: MockModel, ...steps: Step[]) {
  const first = model.requests.length;
  const lastWords = `That ends turn ${++turns}.`;
  model.script(...steps, { text: lastWords });
  return async (terminal: Terminal): Promise<ModelRequest[]> => {
    await terminal.waitFor((screen) => {
      const provider = model.requests.at(-1)?.provider;
      return provider && CLIS[provider].screen.isTurnOver(screen, lastWords);
    }, TURN_PATIENCE_MS);
    return model.requests.slice(first);
  };
}
