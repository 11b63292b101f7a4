import { cells } from '../../components/cells.ts';
import { BLANK, fill, type Line, spaces, span, spread } from '../../components/line.ts';
import { meter } from '../../components/meter.ts';
import type { ProviderChoice } from '../../src/core/providers/choices.ts';
import type { Session } from '../../src/domain/session.ts';
import { muted } from './labels.ts';
import { LIMIT_WORDS, quotaBar, timeLeft } from './limits.ts';

/** "100% 1h 52m" */
const FIGURES = 11;
/** "1h 52m", or "31% 2h" */
const SHORT_FIGURES = 6;
const SHORTEST_BAR = 4;
const LONGEST_BAR = 12;
const TAG = 13;

/** A meter and a countdown, or the word for why there is none. */
function gauge({ limit, meters }: ProviderChoice, isRunning: boolean, width: number): Line {
  const figures = width > FIGURES + SHORTEST_BAR ? FIGURES : SHORT_FIGURES;
  const bar = Math.max(0, Math.min(LONGEST_BAR, width - figures - 1));
  if (limit?.resetsAt)
    return [...meter(1, 1, bar, 'bad'), span(` ${timeLeft(limit.resetsAt).padStart(figures)}`, 'bad')];
  if (limit) return [span(LIMIT_WORDS[limit.kind], 'bad')];
  const [fullest] = [...meters].sort((one, other) => other.usedPercent - one.usedPercent);
  if (!fullest) return isRunning ? [span('running', 'agent')] : muted('unknown');
  const used = `${Math.round(fullest.usedPercent)}%`;
  const left = (fullest.resetsAt ? timeLeft(fullest.resetsAt) : '').split(' ', figures === FIGURES ? 2 : 1).join(' ');
  const over = Math.max(0, used.length + left.length + 1 - figures);
  return [
    ...quotaBar(fullest, Math.max(0, bar - over)),
    span(` ${used}`),
    ...muted(left.padStart(figures + over - used.length)),
  ];
}

/** One of `all`, which share their columns. Where labels would leave no room for a meter, all go by their names. */
export function providerLine(
  choice: ProviderChoice,
  all: readonly ProviderChoice[],
  running: Session | null,
  width: number,
): Line {
  const widest = (key: 'name' | 'label'): number =>
    Math.max(0, ...all.filter(({ installed }) => installed).map((one) => cells(one[key])));
  const key = widest('label') + SHORTEST_BAR + SHORT_FIGURES + 4 <= width ? 'label' : 'name';
  const isRunning = running?.provider === choice.name;
  if (!choice.installed && !isRunning) {
    return spread(muted(`· ${choice[key]}`), muted(width < 36 ? 'missing' : 'not installed'), width);
  }
  const mark = isRunning ? span('● ', 'agent') : choice.limit ? span('× ', 'bad') : span('✓ ', 'good');
  const nameWidth = Math.min(widest(key), width - SHORTEST_BAR - SHORT_FIGURES - 4);
  const room = width - nameWidth - 3;
  const tag = choice.workedLast ? muted('worked last') : choice.best ? [span('next', 'accent')] : BLANK;
  const tagged = room > TAG + LONGEST_BAR + FIGURES ? [spaces(2), ...tag] : BLANK;
  return spread([mark, ...fill([span(choice[key])], nameWidth), ...tagged], gauge(choice, isRunning, room), width);
}
