import type { Project } from '../src/core/project/project.ts';
import { watchWorktree } from '../src/core/repo/watch.ts';
import type { RepoStatus } from '../src/domain/repo.ts';

/** Git is asked on each of this many ticks after an event, since a new folder is not watched until Git has named it. */
const LIVELY_TICKS = 3;
/** Some file systems report nothing, and a push touches no watched folder. */
const QUIET_TICKS = 8;

/** Decides on which ticks Git is worth asking. Asking on all of them costs about 2% of a core. */
export class Stirring {
  #ticksSinceEvent = 0;
  #watched: RepoStatus | null | undefined;
  #stop: (() => void) | undefined;
  #starting = false;
  #closed = false;

  constructor(private readonly project: Project) {}

  /** Call once a tick, with the status on screen. */
  isDue(status: RepoStatus | null | undefined): boolean {
    if (status && status !== this.#watched && !this.#starting) void this.#watch(status);
    const ticks = this.#ticksSinceEvent++;
    return !this.#stop || ticks < LIVELY_TICKS || ticks % QUIET_TICKS === 0;
  }

  close(): void {
    this.#closed = true;
    this.#stop?.();
  }

  async #watch(status: RepoStatus): Promise<void> {
    const stir = (): void => {
      this.#ticksSinceEvent = 0;
    };
    this.#starting = true;
    const stop = await watchWorktree(this.project, status, stir).catch(() => undefined);
    this.#stop?.();
    this.#stop = stop;
    this.#watched = status;
    this.#starting = false;
    stir();
    if (this.#closed) this.close();
  }
}
