import { findHolder } from '../src/core/sessions/holder.ts';
import type { Dashboard } from './dashboard.ts';
import { LimitWatch } from './limit-watch.ts';
import { LogWatch } from './log-watch.ts';
import { reads } from './reads.ts';
import { Reconciler } from './reconcile.ts';
import { Stirring } from './stirring.ts';

/** Leaves Git time to answer within the second. */
const TICK_MS = 750;

/** Keeps what is on screen up to date, until the returned function is called. */
export function keepFresh(dashboard: Dashboard): () => void {
  const { project, cache, notice, terminal } = dashboard;
  const reconciler = new Reconciler(dashboard);
  const stirring = new Stirring(project);
  const logs = new LogWatch(project);
  const limits = new LimitWatch(cache);
  let stopped = false;
  const timer = setInterval(() => {
    if (terminal.lent) return;
    try {
      cache.catchUp();
      // A provider that dies together with its baton writes nothing.
      const died = cache.now(reads.overview).running !== null && !findHolder(project);
      if (died) cache.renew('write');
      reconciler.tick(died);
      cache.renew('tick');
      if (limits.isDue()) cache.renew('minute');
      if (stirring.isDue(cache.later(reads.status).value)) cache.renew('worktree');
      // Whatever makes a look fail also fails the reads on screen, and they show it.
      logs.look().then(
        (due) => stopped || cache.renew(...due),
        () => {},
      );
    } catch (error) {
      notice.fail(error);
    }
  }, TICK_MS);
  return () => {
    stopped = true;
    clearInterval(timer);
    stirring.close();
  };
}
