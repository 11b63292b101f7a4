import { KEYS, type Terminal } from '../../../support/terminal.ts';
import type { MockModel, ModelRequest, Step } from './mock-model.ts';

/** Both CLIs show this under an empty prompt. */
export const IDLE = '? for shortcuts';
const PROMPT_MARK = /^[❯›]/m;
/** Codex shows the answer a moment before it accepts commands again, so only this line tells that a turn is over. */
const TURN_OVER = /Worked for | · done /;

let turns = 0;

/** Works either CLI's own interface as its user would. */
export class Agent {
  constructor(
    readonly terminal: Terminal,
    private readonly model: MockModel,
  ) {}

  async idle(): Promise<void> {
    await this.terminal.waitFor(IDLE);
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
    await this.terminal.waitFor((screen) => screen.split(PROMPT_MARK).at(-1).includes(line));
    this.terminal.type(KEYS.enter);
  }

  /** `visible` is something said so far, which leaves the screen with the old conversation. */
  async clear(visible: string): Promise<void> {
    await this.submit('/clear');
    await this.terminal.waitForGone(visible);
  }

  async compact(summary: string): Promise<void> {
    this.model.script({ text: summary });
    await this.submit('/compact');
    await this.terminal.waitFor(/compacted/i);
  }

  /** Ends the CLI and the program around it. */
  async exit(): Promise<number> {
    await this.submit('/exit');
    return (await this.terminal.waitForExit()).exitCode;
  }
}

/** Scripts a whole turn. The result waits for its end on a terminal, and returns its requests. */
export function scriptTurn(model: MockModel, ...steps: Step[]) {
  const first = model.requests.length;
  const lastWords = `That ends turn ${++turns}.`;
  model.script(...steps, { text: lastWords });
  return async (terminal: Terminal): Promise<ModelRequest[]> => {
    await terminal.waitFor((screen) =>
      screen.split(PROMPT_MARK).some((turn) => turn.includes(lastWords) && TURN_OVER.test(turn)),
    );
    return model.requests.slice(first);
  };
}
