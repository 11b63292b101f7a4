import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';

/** Differs after an edit, so that the tree need not be hashed on a timer. Undefined until Git has answered. */
export function worktreeStamp({ cache }: Dashboard): string | undefined {
  const { value: status, current } = cache.later(reads.status);
  if (!current) return undefined;
  return status ? cache.now(reads.changesStamp, status) : cache.now(reads.minute);
}
