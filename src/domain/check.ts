import { count, oneLine } from './text.ts';

export interface CheckCommand {
  name: string;
  command: string;
  timeoutMs: number;
}

/** A command that baton ran, and the tree that it ran on. */
export interface Check extends Pick<CheckCommand, 'name' | 'command'> {
  id: number;
  taskId: number | null;
  worktree: string;
  tree: string;
  result: 'passed' | 'failed' | 'timed out';
  /** Null when a signal ended it. */
  exitCode: number | null;
  startedAt: string;
  endedAt: string;
  /** The files that changed while it ran; null when none did. */
  voidedBy: string[] | null;
  /** The end of what it printed, masked. */
  output: string;
}

export interface JudgedCheck extends Check {
  /** `unknown` when the tree cannot be read now. */
  freshness: 'fresh' | 'stale' | 'void' | 'unknown';
  /** What made it stale or void; null when that cannot be told. */
  changed: string[] | null;
}

/** What a tree's hash leaves out: each nested repository's commit and uncommitted work, sorted by path. */
export type NestedStates = [path: string, state: string][];

export function changedRepositories(before: NestedStates, after: NestedStates): string[] {
  const [was, is] = [new Map(before), new Map(after)];
  return [...new Set([...was.keys(), ...is.keys()])].filter((path) => was.get(path) !== is.get(path));
}

export const DEFAULT_CHECK_TIMEOUT_MS = 15 * 60_000;
const FILES_NAMED = 3;

/** Joined by spaces, the lines of a script would read as another command. */
export function describeCommand(command: string): string {
  return command.trim().split('\n').map(oneLine).join(' ↵ ');
}

export function describeResult({ result, exitCode }: Pick<Check, 'result' | 'exitCode'>): string {
  return result === 'failed' && exitCode !== null ? `failed with exit code ${exitCode}` : result;
}

/** Holds paths, so it still has to be made printable. */
export function describeFreshness({ freshness, changed }: Pick<JudgedCheck, 'freshness' | 'changed'>): string {
  if (freshness === 'fresh') return 'fresh';
  if (freshness === 'unknown') return 'freshness unknown';
  const rest = (changed?.length ?? 0) - FILES_NAMED;
  const files = changed?.length
    ? `${changed.slice(0, FILES_NAMED).join(', ')}${rest > 0 ? ` and ${count(rest, 'more file')}` : ''}`
    : 'files';
  return `${freshness}: ${files} changed ${freshness === 'void' ? 'during the run' : 'since'}`;
}

export function isFreshPass({ result, freshness }: JudgedCheck): boolean {
  return result === 'passed' && freshness === 'fresh';
}

function describeDoubt({ name, result, freshness }: JudgedCheck): string {
  if (freshness === 'fresh') return `${name} ${result}`;
  return `${name} ${result} (${freshness === 'unknown' ? 'freshness unknown' : freshness})`;
}

/** Why the work cannot be called verified; undefined when there are checks, and each is a fresh pass. */
export function describeUnverified(checks: readonly JudgedCheck[]): string | undefined {
  const doubts = checks
    .filter((check) => !isFreshPass(check))
    .map(describeDoubt)
    .join(', ');
  if (!checks.some(isFreshPass)) return `No fresh check passes.${doubts && ` Last results: ${doubts}.`}`;
  return doubts ? `Not every check is a fresh pass: ${doubts}.` : undefined;
}
