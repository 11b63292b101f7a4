import { type Bar, barChart } from '../../components/bar-chart.ts';
import { BLANK, type Line, span } from '../../components/line.ts';
import { clamp } from '../../components/scroll.ts';
import { wrap } from '../../components/wrap.ts';
import { providerLabel } from '../../src/core/providers/label.ts';
import type { Amount } from '../../src/core/usage/read.ts';
import { compact, dollars } from '../../src/domain/text.ts';
import type { Answer } from '../../store/cache.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { describeError } from '../../store/notice.ts';
import { reads, USAGE_DAYS } from '../../store/reads.ts';
import { dayName, heading, muted, warningLines } from './labels.ts';

type Usage = Awaited<ReturnType<typeof reads.usage.scan>>;

const TASKS_SHOWN = 10;

/** Counted again when a session begins or ends, and once a minute. */
export function usageAnswer({ cache }: Dashboard): Answer<Usage> {
  const { session } = cache.now(reads.overview);
  return cache.later(reads.usage, `${session?.id} ${session?.status}`);
}

function bar(label: string, { total, cost }: Pick<Amount, 'total'> & Partial<Amount>): Bar {
  return { label, amount: total, figure: compact(total), remark: cost ? dollars(cost) : undefined };
}

export function describeAmount({ total, cost }: Amount): string {
  return `${compact(total)} tokens${cost ? `, ${dollars(cost)} reported` : ''}`;
}

export function usageLines(dashboard: Dashboard, width: number): Line[] {
  const { value: usage, error } = usageAnswer(dashboard);
  if (error) return warningLines(describeError(error), width);
  if (!usage) return [muted('… counting')];
  const { total, tasks, providers, days } = usage;
  const problems = usage.problems.flatMap((problem) => warningLines(problem, width));
  if (total.total === 0) {
    const text = `No tokens are on record for this project's tasks in the last ${USAGE_DAYS} days. Press x to start an agent.`;
    return [...wrap(text, width, { tone: 'muted' }), ...problems];
  }
  const groups: [title: string, bars: Bar[]][] = [
    [
      tasks.length > TASKS_SHOWN ? `By task, the largest ${TASKS_SHOWN} of ${tasks.length}` : 'By task',
      tasks.slice(0, TASKS_SHOWN).map((task) => bar(`#${task.id} ${task.title}`, task)),
    ],
    ['By provider', providers.map((one) => bar(providerLabel(one.provider), one))],
    // Without a time, a date is read as UTC.
    ['By day', days.map((one) => bar(dayName(`${one.day}T12:00`), one)).reverse()],
  ];
  const all = groups.flatMap(([, bars]) => bars);
  const labelWidth = clamp(Math.round(width * 0.4), 12, 40);
  const parts = `${compact(total.input)} input, ${compact(total.cachedInput)} cached, ${compact(total.output)} output`;
  return [
    [span(describeAmount(total), 'strong')],
    ...wrap(parts, width, { tone: 'muted' }),
    ...problems,
    ...groups.flatMap(([title, bars]) => [BLANK, heading(title), ...barChart(bars, all, width, labelWidth)]),
  ];
}
