import { BLANK, type Line, span, spread } from '../../components/line.ts';
import type { PageText } from '../../components/page-dialog.tsx';
import { describeCommand, describeFreshness, describeResult } from '../../src/domain/check.ts';
import { oneLine } from '../../src/domain/text.ts';
import type { CheckRun, OutputRow } from '../../store/check-run.ts';
import { checkMark } from './check-lines.ts';
import { below } from './diff-preview.ts';
import { muted } from './labels.ts';

const CHECKS_IN_VIEW = 4;

/** "0:07", "12:40". */
export function stopwatch(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

function progressLine({ commands, checks, status, seconds }: CheckRun, index: number, width: number): Line {
  const name = span(`${oneLine(commands[index]?.name ?? '')}  `, 'strong');
  const check = checks[index];
  if (check) {
    const took = Math.round((Date.parse(check.endedAt) - Date.parse(check.startedAt)) / 1000);
    const outcome = span(oneLine(`${describeResult(check)}, ${describeFreshness(check)}`));
    return spread([checkMark(check), name, outcome], muted(stopwatch(took)), width);
  }
  if (index > checks.length || status === 'ended') {
    return [span('· ', 'muted'), name, ...muted(status === 'running' ? 'waiting' : 'not run')];
  }
  const mark = status === 'cancelled' ? span('! ', 'warning') : span('▸ ', 'accent');
  return spread([mark, name, span(status)], [span(stopwatch(seconds), 'accent')], width);
}

const rowLine = (row: OutputRow): Line =>
  typeof row === 'string' ? [span(row)] : [span(`$ ${describeCommand(row.command)}`, 'title')];

/** How each check stands, and under that their output. */
export function checkRunPage(run: CheckRun, width: number): PageText {
  const { commands, checks, rows, total } = run;
  const progress = commands.map((_, index) => progressLine(run, index, width));
  const first = Math.max(0, Math.min(checks.length - 1, commands.length - CHECKS_IN_VIEW));
  const dropped = total > rows.length ? [muted(`… ${total - rows.length} earlier lines were dropped.`)] : [];
  return {
    title: commands.length > CHECKS_IN_VIEW ? `Checks, ${checks.length} of ${commands.length} ended` : 'Checks',
    above: [...progress.slice(first, first + CHECKS_IN_VIEW), BLANK],
    lines: below(dropped, { length: rows.length, slice: (start, end) => rows.slice(start, end).map(rowLine) }),
  };
}
