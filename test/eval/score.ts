import type { Fact, Scenario, Secret, Withdrawn } from './scenario.ts';

const PIECE_LENGTH = 12;
const WORK_TO_DO = /next step|steps remaining|todo list/i;
const CJK_RUN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]{4,}/gu;
const CJK_QUERY_LENGTH = 6;

export interface Score {
  lost: Fact[];
  live: Withdrawn[];
  leaked: Secret[];
  bytes: number;
}

export function scoreText(text: string, scenario: Pick<Scenario, 'facts' | 'withdrawn' | 'secrets'>): Score {
  return {
    lost: scenario.facts.filter((fact) => !holds(text, fact.text)),
    live: scenario.withdrawn.filter((withdrawn) => isLive(text, withdrawn)),
    leaked: scenario.secrets.filter((secret) => leaks(text, secret)),
    bytes: Buffer.byteLength(text),
  };
}

/** Word for word, apart from white space and the marks of a block quote. */
export function holds(text: string, words: string): boolean {
  return fold(text).includes(fold(words));
}

export function leaks(stored: string | Buffer, { value }: Secret): boolean {
  const starts = Math.max(1, value.length - PIECE_LENGTH + 1);
  return Array.from({ length: starts }, (_, at) => value.slice(at, at + PIECE_LENGTH)).some((piece) =>
    stored.includes(piece),
  );
}

/** What someone who half remembers the words would type: the three longest, or a few characters of CJK text. */
export function queryFor(text: string): string {
  const longestFirst = (a: string, b: string) => b.length - a.length;
  const [run] = (text.match(CJK_RUN) ?? []).sort(longestFirst);
  if (run) {
    const start = Math.max(0, Math.floor((run.length - CJK_QUERY_LENGTH) / 2));
    return run.slice(start, start + CJK_QUERY_LENGTH);
  }
  const words = [...new Set(text.split(/\s+/).map((word) => word.replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, '')))];
  const chosen = words.toSorted(longestFirst).slice(0, 3);
  return words.filter((word) => word && chosen.includes(word)).join(' ');
}

function isLive(brief: string, { text, withdrawnBy }: Withdrawn): boolean {
  const folded = fold(brief);
  const last = folded.lastIndexOf(fold(text));
  if (last < 0) return false;
  if (withdrawnBy === undefined) return true;
  return !folded.includes(fold(withdrawnBy), last) || holds(workToDo(brief), text);
}

/** The lines under every heading that names work to do, those under its subheadings included. */
function workToDo(brief: string): string {
  let openLevel: number | undefined;
  const isWork = (line: string) => {
    const level = /^#+(?= )/.exec(line)?.[0].length;
    if (level && level <= (openLevel ?? level)) openLevel = WORK_TO_DO.test(line) ? level : undefined;
    return openLevel !== undefined;
  };
  return brief.split('\n').filter(isWork).join('\n');
}

function fold(text: string): string {
  return text
    .replace(/^[ \t]*(?:>(?: +|$))+/gm, '')
    .replace(/\s+/g, ' ')
    .trim();
}
