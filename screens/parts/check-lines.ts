import { type Line, type Span, span, spread } from '../../components/line.ts';
import type { Size } from '../../components/panel.tsx';
import { wrap } from '../../components/wrap.ts';
import type { ObservedResult } from '../../src/core/checks/observed.ts';
import type { Results } from '../../src/core/checks/results.ts';
import type { JudgedCheck } from '../../src/domain/check.ts';
import { clip, count, oneLine } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';
import { muted } from './labels.ts';
import { worktreeStamp } from './worktree-stamp.ts';

const FILES_NAMED = 8;
const LONGEST_TEXT = 200;
const MARKS = { passed: span('✓ ', 'good'), failed: span('× ', 'bad'), unknown: span('? ', 'warning') };

export function checkMark({ result, freshness }: JudgedCheck): Span {
  if (freshness !== 'fresh') return MARKS.unknown;
  return result === 'passed' ? MARKS.passed : MARKS.failed;
}

export function checkState({ result, freshness }: JudgedCheck): Line {
  return [span(`${result}, `, 'muted'), span(freshness, freshness === 'fresh' ? 'plain' : 'warning')];
}

/** Undefined until Git has answered. */
export function currentResults(dashboard: Dashboard): Results | undefined {
  const { cache } = dashboard;
  const { task, session } = cache.now(reads.overview);
  const stamp = worktreeStamp(dashboard);
  if (stamp === undefined) return undefined;
  const verified = cache.later(reads.checks, task?.createdAt, stamp).value;
  const observed = task && session ? cache.later(reads.observed, task.id, session).value : undefined;
  return verified && { verified, observed: observed ?? [], reported: task?.progress.tests.at(-1) ?? null };
}

function verifiedLines(check: JudgedCheck, width: number, fileRows: number): Line[] {
  const line = spread([checkMark(check), span(oneLine(check.name))], checkState(check), width);
  const changed = check.changed ?? [];
  if (changed.length === 0 || fileRows === 0) return [line];
  const files = `${changed.length > 1 ? `${count(changed.length, 'file')}: ` : ''}${changed.slice(0, FILES_NAMED).join(', ')}`;
  return [line, ...wrap(oneLine(files), width, { lead: [span('  ')], tone: 'muted', maxRows: fileRows })];
}

function observedLine({ command, result, provider }: ObservedResult, width: number): Line {
  return spread([MARKS[result], span(oneLine(clip(command, LONGEST_TEXT)))], muted(provider), width);
}

function resultLines({ verified, observed, reported }: Results, width: number, detail: number): Line[] {
  const group = (label: string, lines: Line[]): Line[] => (lines.length > 0 ? [muted(label), ...lines] : []);
  const report = oneLine(clip(reported?.text ?? '', LONGEST_TEXT));
  const checks = verified.flatMap((check) => verifiedLines(check, width, detail));
  return [
    ...(checks.length > 0
      ? group('Verified', checks)
      : [[...muted('None verified. '), span('t', 'title'), span(' runs')]]),
    ...group(
      'Observed',
      observed.slice(0, detail + 1).map((result) => observedLine(result, width)),
    ),
    ...group(
      'Reported',
      report ? wrap(report, width, { lead: [span('“ ', 'muted')], maxRows: Math.max(1, detail) }) : [],
    ),
  ];
}

/** The three kinds of result apart, in as much detail as fits. */
export function checkLines(dashboard: Dashboard, { width, height }: Size): Line[] {
  const results = currentResults(dashboard);
  if (!results) return [[]];
  const fitting = [2, 1].map((detail) => resultLines(results, width, detail)).find(({ length }) => length <= height);
  const lines = fitting ?? resultLines(results, width, 0);
  return lines.length <= height ? lines : [...lines.slice(0, height - 1), muted('  and more')];
}

/** For a window with no room for the panel. */
export function checkSummary(dashboard: Dashboard): Line {
  return (currentResults(dashboard)?.verified ?? []).flatMap((check, index) => [
    span(index > 0 ? '  ' : ''),
    checkMark(check),
    span(`${oneLine(check.name)} `),
    ...checkState(check),
  ]);
}
