import { BLANK, type Line, span } from '../../components/line.ts';
import type { PageText } from '../../components/page-dialog.tsx';
import type { ObservedResult } from '../../src/core/checks/observed.ts';
import { providerLabel } from '../../src/core/providers/label.ts';
import { describeResult, type JudgedCheck } from '../../src/domain/check.ts';
import type { Entry } from '../../src/domain/journal.ts';
import { clip, count, oneLine } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Choice, Outcome } from '../../store/dialog.ts';
import { checkMark, checkState } from '../parts/check-lines.ts';
import { dayAndTime, field, muted } from '../parts/labels.ts';
import { activeTask } from './task.ts';

const FILES_NAMED = 40;
const LABEL_LENGTH = 36;

function verifiedPage(check: JudgedCheck, output: Line[], width: number): PageText {
  const changed = check.changed ?? [];
  const when = check.freshness === 'void' ? 'during the run' : 'since';
  const files = `${count(changed.length, 'file')} ${when}: ${changed.slice(0, FILES_NAMED).map(oneLine).join(', ')}`;
  return {
    title: `Verified: ${oneLine(check.name)}`,
    above: [
      ...field('Command', check.command, width, 2),
      ...field('Result', `${describeResult(check)} (${dayAndTime(check.endedAt)})`, width),
      ...field('Changed', changed.length > 0 ? files : undefined, width, 3),
      BLANK,
    ],
    lines: output,
    note: [checkMark(check), ...checkState(check)],
  };
}

function observedLines(result: ObservedResult, width: number): Line[] {
  return [
    ...field('Command', result.command, width),
    ...field('Result', `${result.result} (${dayAndTime(result.at)})`, width),
    ...field('Exit code', result.exitCode?.toString(), width),
    ...field('Source', `${providerLabel(result.provider)}'s log. baton did not run it.`, width),
    ...field('Since', result.editedSince > 0 ? `${count(result.editedSince, 'file')} edited` : undefined, width),
  ];
}

function reportedLines({ text, author, createdAt }: Entry, width: number): Line[] {
  return [...field('Report', text, width), ...field('By', `${author} (${dayAndTime(createdAt)})`, width)];
}

/** Every result, and for a check its stored output. */
export async function showResults(dashboard: Dashboard): Promise<void> {
  const { project, dialog, notice } = dashboard;
  const { readResults } = await import('../../src/core/checks/results.ts');
  const { verified, observed, reported } = await readResults(project, activeTask(dashboard) ?? null);
  const label = (kind: string, text: string): string => `${kind}  ${oneLine(clip(text, LABEL_LENGTH))}`;
  const show = (title: string, lines: (width: number) => Line[]) => (): Outcome =>
    dialog.pager({ page: (width) => ({ title, lines: lines(width) }) });
  const choices: Choice[] = [
    ...verified.map((check) => ({
      label: label('Verified', check.name),
      detail: `${check.result}, ${check.freshness}`,
      run: () => {
        const output = check.output ? check.output.split('\n').map((text) => [span(text)]) : [muted('No output.')];
        dialog.pager({ large: true, top: output.length, page: (width) => verifiedPage(check, output, width) });
      },
    })),
    ...observed.map((result) => ({
      label: label('Observed', result.command),
      detail: `${result.result} for ${providerLabel(result.provider)}`,
      run: show('Observed', (width) => observedLines(result, width)),
    })),
    ...(reported ? [reported] : []).map((entry) => ({
      label: label('Reported', entry.text),
      detail: `by ${entry.author}`,
      run: show('Reported', (width) => reportedLines(entry, width)),
    })),
  ];
  if (choices.length === 0) return notice.say('warning', 'There is no result yet. Press t to run the checks.');
  return choices.length === 1 ? choices[0]?.run() : dialog.menu({ title: 'Results', choices });
}
