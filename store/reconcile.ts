import type { Dashboard } from './dashboard.ts';

const TICKS_PER_LOOK = 8;

/** Closes the sessions that a crash left open: on the first tick, and for as long as the dashboard is open. */
export class Reconciler {
  #ticks = 0;
  #busy = false;
  #failed = false;

  constructor(private readonly dashboard: Dashboard) {}

  /** Call once a tick. `atOnce` when an agent has just been found dead. */
  tick(atOnce: boolean): void {
    const due = this.#ticks++ % TICKS_PER_LOOK === 0 || atOnce;
    if (!due || this.#busy || this.#failed || this.dashboard.terminal.launching) return;
    this.#busy = true;
    this.#reconcile()
      .catch((error) => {
        // Said once. R tries again.
        this.#failed = true;
        this.dashboard.notice.fail(error);
      })
      .finally(() => {
        this.#busy = false;
      });
  }

  async #reconcile(): Promise<void> {
    const { needsRecovery } = await import('../src/core/recovery/abandoned.ts');
    if (needsRecovery(this.dashboard.project)) await recoverSessions(this.dashboard);
  }
}

/** Says what it did, and returns whether there was anything to say. */
export async function recoverSessions({ project, cache, notice }: Dashboard): Promise<boolean> {
  const { recover } = await import('../src/core/recovery/recover.ts');
  const { describeRecovered } = await import('../src/core/recovery/describe.ts');
  const { sessions } = await recover(project);
  cache.catchUp();
  if (sessions.length === 0) return false;
  notice.say(sessions.some(({ problem }) => problem) ? 'warning' : 'done', sessions.map(describeRecovered).join(' '));
  return true;
}
