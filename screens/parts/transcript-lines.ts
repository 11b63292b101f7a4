import { BLANK, type Line, span } from '../../components/line.ts';
import type { Tone } from '../../components/theme.ts';
import { wrap } from '../../components/wrap.ts';
import type { AbridgedTranscript } from '../../src/core/conversations/abridge.ts';
import type { SessionRef } from '../../src/core/conversations/transcript.ts';
import type { LogLine } from '../../src/domain/log/lines.ts';
import { count } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { memoLast } from '../../store/memo.ts';
import { describeError } from '../../store/notice.ts';
import { reads } from '../../store/reads.ts';
import { muted, warningLines } from './labels.ts';

export const ROLES: Record<LogLine['role'], { word: string; tone: Tone; text: Tone }> = {
  user: { word: 'you', tone: 'title', text: 'strong' },
  agent: { word: 'agent', tone: 'agent', text: 'plain' },
  edit: { word: 'edit', tone: 'good', text: 'plain' },
  run: { word: 'run', tone: 'accent', text: 'muted' },
  plan: { word: 'plan', tone: 'accent', text: 'plain' },
  summary: { word: 'recap', tone: 'muted', text: 'muted' },
  notice: { word: '!', tone: 'warning', text: 'warning' },
};

const ROLE_WIDTH = 6;
/** A command's output would bury what was said. */
const RUN_ROWS = 8;

export function roleMark(role: LogLine['role']): Line {
  return [span(ROLES[role].word.padEnd(ROLE_WIDTH), ROLES[role].tone)];
}

function logLines({ role, text }: LogLine, root: string, width: number): Line[] {
  const maxRows = role === 'run' ? RUN_ROWS : undefined;
  const shown = role === 'edit' && text.startsWith(`${root}/`) ? text.slice(root.length + 1) : text;
  const lines = wrap(shown, width, { lead: roleMark(role), tone: ROLES[role].text, maxRows });
  return role === 'user' ? [BLANK, ...lines] : lines;
}

function describeSkipped({ turns, skipped }: AbridgedTranscript): string | undefined {
  if (skipped.turns > 0) return `${skipped.turns} of ${count(turns, 'turn')}`;
  return skipped.partly ? 'part of a long turn' : undefined;
}

const toLines = memoLast((transcript: AbridgedTranscript, ref: SessionRef, root: string, width: number): Line[] => {
  const [start = [], end = []] = [transcript.start, transcript.end].map((part) =>
    part.flatMap((line) => logLines(line, root, width)),
  );
  if (start.length === 0) return [BLANK, muted('Nothing was said in it.')];
  const skipped = describeSkipped(transcript);
  if (!skipped) return [...(start[0] === BLANK ? [] : [BLANK]), ...start, ...end];
  const note = `Skipped in the middle: ${skipped}. \`baton session show ${ref} --transcript\` prints all.`;
  return [
    BLANK,
    ...warningLines(note, width),
    ...start,
    BLANK,
    ...warningLines(`Skipped here: ${skipped}.`, width),
    ...end,
  ];
});

/** What was said, straight from the log. */
export function transcriptLines({ cache, project }: Dashboard, ref: SessionRef, width: number): Line[] {
  const { value, error, current } = cache.later(reads.transcript, ref);
  if (error) return [BLANK, ...warningLines(describeError(error), width)];
  return current && value ? toLines(value, ref, project.location.root, width) : [BLANK, muted('… reading the log')];
}
