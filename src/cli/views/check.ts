import type { ObservedResult } from '../../core/checks/observed.ts';
import { describeCommand, describeFreshness, describeResult, type JudgedCheck } from '../../domain/check.ts';
import { count, oneLine } from '../../domain/text.ts';
import { duration } from '../../domain/time.ts';
import { paint } from '../output.ts';
import { cell, since } from './layout.ts';

function markOf({ result, freshness }: JudgedCheck): '✓' | '×' | '?' {
  if (freshness !== 'fresh') return '?';
  return result === 'passed' ? '✓' : '×';
}

const MARK_STYLES = { '✓': 'green', '×': 'red', '?': 'yellow' } as const;

export function describeCheck(check: JudgedCheck): string {
  return oneLine(`${cell(describeCommand(check.command))} ${describeResult(check)}, ${describeFreshness(check)}`);
}

export function checkLine(check: JudgedCheck): string {
  const mark = markOf(check);
  const took = duration(Date.parse(check.endedAt) - Date.parse(check.startedAt));
  return `${paint(MARK_STYLES[mark], mark)} ${oneLine(check.name)}: ${describeCheck(check)} ${paint('dim', `(${took})`)}`;
}

export function describeObserved({ command, result, provider, at, editedSince }: ObservedResult): string {
  const edits = editedSince > 0 ? `, ${count(editedSince, 'file')} edited since` : '';
  return `${cell(command)} ${result === 'unknown' ? 'ran, with no known result,' : result} for ${provider} ${since(at)}${edits}`;
}
