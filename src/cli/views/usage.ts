import type { Amount, Usage } from '../../core/usage/read.ts';
import { describeLimit, describeMeter, describeReset, type Limit, type Meter } from '../../domain/limit.ts';
import { compact, dollars } from '../../domain/text.ts';
import { now } from '../../system/clock.ts';
import { type Lines, paint } from '../output.ts';
import { noticeLines } from './launch.ts';
import { cell, section } from './layout.ts';

interface Limits {
  provider: string;
  limit: Limit | null;
  meters: Meter[];
}

type Bar = Pick<Amount, 'total'> & Partial<Pick<Amount, 'cost'>>;

const BAR_WIDTH = 20;
const TASKS_SHOWN = 10;

function chart<Row extends Bar>(rows: Row[], label: (row: Row) => string): Lines {
  const most = Math.max(...rows.map(({ total }) => total));
  const priced = rows.some(({ cost }) => cost);
  return rows.map((row) => {
    const bar = '█'.repeat(Math.ceil((BAR_WIDTH * row.total) / most)).padEnd(BAR_WIDTH);
    const cost = priced ? (row.cost ? dollars(row.cost) : '').padStart(9) : '';
    return `  ${paint('cyan', bar)} ${compact(row.total).padStart(6)}${cost}  ${cell(label(row))}`;
  });
}

function limitLine({ provider, limit, meters }: Limits): string {
  const used = meters.map(
    (meter) => `${describeMeter(meter)} used${meter.resetsAt ? ` (${describeReset(meter, now())})` : ''}`,
  );
  const state = limit ? paint('red', `× ${describeLimit(limit, now())}`) : used.join(', ') || paint('dim', 'unknown');
  return `  ${cell(provider).padEnd(12)} ${state}`;
}

export function usageView({ total, tasks, providers, days, limits, problems }: Usage & { limits: Limits[] }): Lines {
  const parts = `${compact(total.input)} input, ${compact(total.cachedInput)} cached input, ${compact(total.output)} output`;
  const cost = total.cost ? `; ${dollars(total.cost)} where the provider reported a cost` : '';
  const rest = tasks.length - TASKS_SHOWN;
  return [
    total.total > 0
      ? `${paint('bold', `${compact(total.total)} tokens`)}: ${parts}${cost}`
      : "No tokens are on record for this project's tasks in that time.",
    ...section(
      'By task',
      chart(tasks.slice(0, TASKS_SHOWN), ({ id, title }) => `#${id} ${title}`),
    ),
    rest > 0 && `  and ${rest} smaller; --json lists all`,
    ...section(
      'By provider',
      chart(providers, ({ provider }) => provider),
    ),
    ...section(
      'By day',
      chart(days, ({ day }) => day),
    ),
    ...section('Limits', limits.map(limitLine)),
    ...noticeLines(problems),
  ];
}
