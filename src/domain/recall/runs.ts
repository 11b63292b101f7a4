import { stripVTControlCharacters } from 'node:util';
import type { EventOf } from '../log/events.ts';
import { maskSecrets } from '../secrets.ts';
import { clip } from '../text.ts';
import { type Purpose, purposeOf } from './commands.ts';
import type { Turn } from './turns.ts';

/** The last result of one command, as a log shows it. */
export interface ObservedRun {
  command: string;
  exitCode: number | null;
  /** `unknown` when a pipe hid the exit code and the output does not tell. */
  result: 'passed' | 'failed' | 'unknown';
  output: string;
  turn: Turn;
  at: string;
  /** The files edited after it ran. */
  editedSince: string[];
}

const FAILING =
  /fail|error|assert|panic|exception|expect|received|actual|not ok|denied|cannot|undefined|timed? ?out|[✗✕×✖●]|^E\s/i;
const COUNTS_FAILURES =
  /\b[1-9]\d* (?:failed|failing|failures?|errors?)\b|^ *(?:--- )?FAIL(?:ED)?\b|^[#ℹ] fail [1-9]|\berror(?: TS\d+|\[E\d+])/m;
const COUNTS_PASSES = /\b[1-9]\d* (?:passed|passing)\b|^[#ℹ] fail 0|\b0 failures\b|^ok\s+\S+\s+[\d(]/m;
const NO_NEWS =
  /^\s*at |node_modules|site-packages|^npm (?:ERR!|error) (?:A complete|Lifecycle|path|location|workspace|command)|\b0 (?:failed|errors?)|^\s*(?:✓|✔|ok |PASS)/;

const MAX_FAILED = 4;
const MAX_OTHERS = 2;
/** So long a failure counts even if the command is no test. */
const RECENT_TURNS = 5;
const MAX_LINES = 8;
const LINE_LENGTH = 200;
/** Beside a newer one, a failure that nobody ran again for so long says little. */
const FORGOTTEN_AFTER_TURNS = 60;

function resultOf({ exitCode, output }: EventOf<'run'>, { checks, hidesExit }: Purpose): ObservedRun['result'] {
  if (exitCode !== null && !hidesExit) return exitCode === 0 ? 'passed' : 'failed';
  const text = checks ? stripVTControlCharacters(output) : '';
  if (COUNTS_FAILURES.test(text)) return 'failed';
  if (COUNTS_PASSES.test(text)) return 'passed';
  // After a pipe, 1 with nothing printed is `grep` finding nothing.
  return exitCode && output.trim() ? 'failed' : 'unknown';
}

/** What fails now, then what last passed, newest first. A failure is left out once the same or a wider run has passed. */
export function latestRuns(turns: readonly Turn[]): ObservedRun[] {
  const failed: ObservedRun[] = [];
  const others: ObservedRun[] = [];
  const settled = new Set<string>();
  const passing = new Set<string>();
  const edited = new Set<string>();
  const isCleared = (step: string): boolean =>
    passing.has(step) || [...step.matchAll(/ /g)].some(({ index }) => passing.has(step.slice(0, index)));
  for (const turn of turns.toReversed()) {
    const age = turns.length - turn.number;
    if (age > FORGOTTEN_AFTER_TURNS && failed.length > 0) break;
    for (const event of turn.events.toReversed()) {
      if (event.type === 'edit') edited.add(event.path);
      if (event.type !== 'run') continue;
      const purpose = purposeOf(event.command);
      const { steps, checks } = purpose;
      const key = steps.join(' && ');
      if (steps.length === 0 || settled.has(key)) continue;
      const result = resultOf(event, purpose);
      const { command, exitCode, output } = event;
      const run = (): ObservedRun => ({
        command,
        exitCode,
        result,
        output,
        turn,
        at: event.at ?? turn.at,
        editedSince: [...edited],
      });
      // A run whose result nobody knows settles nothing, so an earlier failure still shows.
      if (result !== 'unknown') settled.add(key);
      if (result === 'failed') {
        const wanted = (checks || age <= RECENT_TURNS) && failed.length < MAX_FAILED;
        if (wanted && !steps.every(isCleared)) failed.push(run());
        continue;
      }
      if (result === 'passed') for (const step of steps) passing.add(step);
      if (checks && others.length < MAX_OTHERS && !others.some((other) => other.command === command))
        others.push(run());
    }
  }
  return [...failed, ...others];
}

/** The few lines that say what went wrong; without telltale ones, the last. */
export function failingLines(output: string): string[] {
  const lines = maskSecrets(stripVTControlCharacters(output))
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() && !NO_NEWS.test(line));
  // A failure's details are on the line after it.
  const telling = lines.filter((line, index) => FAILING.test(line) || FAILING.test(lines[index - 1] ?? ''));
  const chosen = [
    ...new Set(
      (lines.length > MAX_LINES && telling.length > 0 ? telling : lines.slice(-MAX_LINES)).map((line) => line.trim()),
    ),
  ];
  const kept = chosen.length > MAX_LINES ? [...chosen.slice(0, MAX_LINES - 2), ...chosen.slice(-2)] : chosen;
  return kept.map((line) => clip(line, LINE_LENGTH));
}
