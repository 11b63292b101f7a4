import type { Project } from '../src/core/project/project.ts';
import type { Renewal } from './cache.ts';

/** A look costs a `stat` for each log on the machine. */
const TICKS_PER_LOOK = 8;

/** Notices, every few seconds, that providers have written to their logs. */
export class LogWatch {
  #ticks = 0;
  #since = Date.now();
  #looking = false;
  #stamps: string[] = [];

  constructor(private readonly project: Project) {}

  /** Call once a tick. Resolves to what is out of date. */
  async look(): Promise<Renewal[]> {
    if (++this.#ticks % TICKS_PER_LOOK !== 0 || this.#looking) return [];
    const since = this.#since;
    this.#since = Date.now();
    this.#looking = true;
    try {
      const { stampOutsideConversations, taskLogChangedSince } = await import('../src/core/conversations/changed.ts');
      const due: Renewal[] = taskLogChangedSince(this.project, since) ? ['log'] : [];
      const known = this.#stamps;
      this.#stamps = await stampOutsideConversations(this.project, since);
      return this.#stamps.every((stamp) => known.includes(stamp)) ? due : [...due, 'outside'];
    } finally {
      this.#looking = false;
    }
  }
}
