import { stripVTControlCharacters } from 'node:util';
import type { EventOf } from '../log/events.ts';
import { maskSecrets } from '../secrets.ts';
import { clip } from '../text.ts';
import type { Turn } from './turns.ts';

/** The last result of one command, as a log shows it. */
export interface ObservedRun {
  command: string;
  exitCode: number | null;
  failed: boolean;
  output: string;
  turn: Turn;
  /** The files edited after it ran. */
  editedSince: string[];
}

const CHECKING =
  /test|spec|jest|mocha|tox|nox|lint|tsc|check|build|clippy|mypy|ruff|vet\b|verify|compile|\b(?:make|mvn|gradlew?|ci)\b/i;
/** These exit with 1 as a way of answering. */
const LOOKING =
  /^(?:cd \S+ && )?(?:[ef]?grep|rg|ag|find|fd|ls|cat|head|tail|sed|awk|wc|which|type|test|\[|diff|echo|git|mkdir|rm|mv|cp|touch|nl)\s/;
const FAILING =
  /fail|error|assert|panic|exception|expect|received|actual|not ok|denied|cannot|undefined|timed? ?out|[✗✕×✖●]|^E\s/i;
const COUNTS_FAILURES = /\b[1-9]\d* (?:failed|failing|errors?)\b|^\s*(?:--- )?FAIL(?:ED)?\b/m;
const NO_NEWS =
  /^\s*at |node_modules|site-packages|^npm (?:ERR!|error) (?:A complete|Lifecycle|path|location|workspace|command)|\b0 (?:failed|errors?)|^\s*(?:✓|✔|ok |PASS)/;

const MAX_FAILED = 4;
const MAX_PASSED = 2;
const MAX_LINES = 8;
const LINE_LENGTH = 200;
/** A failure that nobody ran again for so long says little about now. */
const FORGOTTEN_AFTER_TURNS = 60;

/** Leaves off what only shapes the output. */
function essence(command: string): string {
  return command.replace(/\s*(?:2>&1|\|\s*(?:tail|head|grep|tee|cat)\b).*$/s, '').trim();
}

function hasFailed({ command, exitCode, output }: EventOf<'run'>): boolean {
  // A pipe hides the exit code.
  const hidden = exitCode === null || (exitCode === 0 && /\||;/.test(command));
  return hidden ? CHECKING.test(command) && COUNTS_FAILURES.test(output) : exitCode !== 0;
}

/** What fails now and what last passed, newest first. A failure that a later, wider run cleared is left out. */
export function latestRuns(turns: readonly Turn[]): ObservedRun[] {
  const failed: ObservedRun[] = [];
  const passed: ObservedRun[] = [];
  const seen = new Set<string>();
  const passing: string[] = [];
  const edited = new Set<string>();
  for (const turn of turns.toReversed()) {
    const age = turns.length - turn.number;
    for (const event of turn.events.toReversed()) {
      if (event.type === 'edit') edited.add(event.path);
      if (event.type !== 'run' || LOOKING.test(event.command)) continue;
      const key = essence(event.command);
      if (seen.has(key)) continue;
      seen.add(key);
      const checks = CHECKING.test(key);
      const { command, exitCode, output } = event;
      const run = (didFail: boolean): ObservedRun => ({
        command,
        exitCode,
        failed: didFail,
        output,
        turn,
        editedSince: [...edited],
      });
      if (!hasFailed(event)) {
        passing.push(key);
        if (checks && exitCode === 0 && passed.length < MAX_PASSED) passed.push(run(false));
        continue;
      }
      const cleared = passing.some((wider) => key.startsWith(`${wider} `));
      const forgotten = age > (checks ? FORGOTTEN_AFTER_TURNS : 5) && (failed.length > 0 || !checks);
      if (!cleared && !forgotten && failed.length < MAX_FAILED) failed.push(run(true));
    }
  }
  return [...failed, ...passed];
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
