import { asCount } from '../log/record.ts';
import { findLast } from '../log/tail.ts';

/** Claude writes its running total at every exit, and carries it over a resume. */
export function readCost(logPath: string): Promise<number | undefined> {
  return findLast(
    logPath,
    '"cost-state"',
    (row) => (row.type === 'cost-state' && asCount(row.totalCostUSD)) || undefined,
  );
}
