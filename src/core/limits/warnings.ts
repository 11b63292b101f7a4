import { currentAllowance, describeLimit } from '../../domain/limit.ts';
import { readStoredAllowance } from '../../system/allowance-file.ts';
import { now } from '../../system/clock.ts';
import type { Target } from '../sessions/target.ts';

/** From what is stored alone, so that a launch waits for no log. It still goes ahead: the limit may have been lifted. */
export function limitWarnings({ provider, installation }: Pick<Target, 'provider' | 'installation'>): string[] {
  const { limit } = currentAllowance(readStoredAllowance(provider.name, provider.account(installation.env)), now());
  return limit ? [`${provider.label} ${describeLimit(limit, now())}.`] : [];
}
