import type { Dashboard } from '../../store/dashboard.ts';
import type { Outcome } from '../../store/dialog.ts';
import { pasteInto, typeInto } from './dialog-keys.ts';
import { topLayer } from './layers.ts';

export type Input = { key: string } | { paste: string };

/**
 * Hands keys to the top layer in order. It looks at the store, not at the last frame, and holds keys back while an
 * action is under way, so that what is typed ahead does just what it would have done if typed slowly.
 */
export class Keyboard {
  readonly #waiting: Input[] = [];
  #action: Promise<void> | undefined;

  constructor(private readonly dashboard: Dashboard) {}

  send(input: Input): void {
    const { terminal, checkRun, countdown } = this.dashboard;
    const counting = countdown.getState() !== null;
    countdown.interrupt();
    if (counting) return;
    if (this.#action && 'key' in input && input.key === 'ctrl+c') {
      // After a provider, it is most likely one press too many of the key that ended it.
      if (terminal.launching) return;
      this.#waiting.length = 0;
      if (checkRun.isRunning()) void checkRun.cancel();
      else terminal.quit();
      return;
    }
    this.#waiting.push(input);
    this.#drain();
  }

  /** Resolves when the action under way, if any, has finished its writes. */
  async idle(): Promise<void> {
    await this.#action;
  }

  #drain(): void {
    const { cache, notice, terminal } = this.dashboard;
    while (!this.#action && !terminal.quitting) {
      const input = this.#waiting.shift();
      if (!input) return;
      try {
        notice.clear();
        cache.catchUp();
        const outcome = this.#handle(input);
        if (outcome) this.#action = this.#await(outcome);
        else cache.catchUp();
      } catch (error) {
        notice.fail(error);
      }
    }
  }

  async #await(outcome: Promise<void>): Promise<void> {
    try {
      await outcome;
      this.dashboard.cache.catchUp();
    } catch (error) {
      this.dashboard.notice.fail(error);
    }
    this.#action = undefined;
    this.#drain();
  }

  #handle(input: Input): Outcome {
    const { dashboard } = this;
    const layer = topLayer(dashboard);
    if ('paste' in input) {
      if (!pasteInto(layer, input.paste)) dashboard.notice.say('warning', 'The paste was ignored: no field is open.');
      return;
    }
    const binding = layer.bindings.find(({ keys }) => keys.includes(input.key));
    if (binding) {
      const obstacle = binding.obstacle?.(dashboard);
      return obstacle ? dashboard.notice.say('warning', obstacle) : binding.run(dashboard);
    }
    // Esc with another key hard on its heels reads as Alt.
    if (!typeInto(layer, input.key) && /^alt\+.$/u.test(input.key)) {
      this.#waiting.unshift({ key: 'escape' }, { key: input.key.slice('alt+'.length) });
    }
  }
}
