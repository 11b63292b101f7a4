import { limitEnd } from '../src/domain/limit.ts';
import { now } from '../src/system/clock.ts';
import type { Cache } from './cache.ts';
import { reads } from './reads.ts';

/** A limit that was hit in another project stirs nothing here, so limits are read by the clock. */
export class LimitWatch {
  #minute = now().slice(0, 16);

  constructor(private readonly cache: Cache) {}

  /** Call once a tick. True once a minute, and when a limit has run out. */
  isDue(): boolean {
    const time = now();
    const before = this.#minute;
    this.#minute = time.slice(0, 16);
    const choices = this.cache.later(reads.choices).value ?? [];
    return this.#minute !== before || choices.some(({ limit }) => limit && limitEnd(limit) <= time);
  }
}
