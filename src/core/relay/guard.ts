import type { Limit } from '../../domain/limit.ts';
import type { Session } from '../../domain/session.ts';
import type { Project } from '../project/project.ts';
import type { Target } from '../sessions/target.ts';

/** Ends a launched provider that is stuck on a limit. None exits by itself, and one may go back to work at the reset. */
export class RelayGuard {
  /** Set once the provider, and every command that it had started, is confirmed gone. */
  endedFor: Limit | undefined;
  readonly #stopped = new AbortController();
  #watching: Promise<void> | undefined;

  constructor(
    private readonly project: Project,
    private readonly target: Target,
    private readonly session: Session,
  ) {}

  watch(pid: number): void {
    // If it cannot be ended, nothing is passed on, and the user finds it as they would have without a relay.
    this.#watching = this.#endOnLimit(pid).catch(() => {});
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    await this.#watching;
  }

  async #endOnLimit(pid: number): Promise<void> {
    const { waitForLimit } = await import('../limits/watch.ts');
    const limit = await waitForLimit(this.project, this.target, this.session, this.#stopped.signal);
    if (!limit) return;
    await (await import('../../system/end-process.ts')).endProcess(pid);
    this.endedFor = limit;
  }
}
