import { insertCheck } from '../../db/checks.ts';
import { type CheckCommand, changedRepositories, type JudgedCheck, type NestedStates } from '../../domain/check.ts';
import { OutputLines } from '../../domain/output.ts';
import { maskSecrets } from '../../domain/secrets.ts';
import { readNestedStates } from '../../git/nested.ts';
import { now } from '../../system/clock.ts';
import { runShell } from '../../system/shell.ts';
import { type CaptureOptions, captureWorktree } from '../checkpoints/capture.ts';
import { changesBetween } from '../checkpoints/compare.ts';
import type { Project } from '../project/project.ts';
import { PROJECT_VARIABLE, SESSION_VARIABLE } from '../sessions/binding.ts';
import { activeTaskId } from '../tasks/read.ts';

export interface CheckOptions extends CaptureOptions {
  signal?: AbortSignal;
  onStart?(command: CheckCommand): void;
  /** Printable, but not masked: for the user's own screen only. */
  onLines?(lines: string[]): void;
  onEnd?(check: JudgedCheck): void;
}

const MAX_VOIDING_PATHS = 1000;

interface State {
  tree: string;
  nested: NestedStates;
}

async function captureState(project: Project, options?: CaptureOptions): Promise<State> {
  const { tree, skipped } = await captureWorktree(project, options);
  return { tree, nested: await readNestedStates(project.location.root, skipped) };
}

function isSame(a: State, b: State): boolean {
  return a.tree === b.tree && changedRepositories(a.nested, b.nested).length === 0;
}

/** Runs each in turn, and ties its result to the tree. A cancelled run says nothing of the code, and is not recorded. */
export async function runChecks(
  project: Project,
  commands: readonly CheckCommand[],
  options: CheckOptions = {},
): Promise<JudgedCheck[]> {
  const { root, worktree } = project.location;
  // A test suite that runs baton must not write into the session that started it.
  const env = { ...process.env, [SESSION_VARIABLE]: undefined, [PROJECT_VARIABLE]: undefined };
  const checks: JudgedCheck[] = [];
  const ranOn: State[] = [];
  let before = await captureState(project, options);
  for (const planned of commands) {
    const { name, command, timeoutMs } = planned;
    options.onStart?.(planned);
    const startedAt = now();
    const lines = new OutputLines(options.onLines ?? (() => {}));
    const onOutput = (text: string): void => lines.write(text);
    const { exitCode, stopped } = await runShell(command, {
      cwd: root,
      env,
      timeoutMs,
      signal: options.signal,
      onOutput,
    });
    const output = lines.end();
    if (stopped === 'cancelled') break;
    const endedAt = now();
    const after = await captureState(project);
    const changes = await changesBetween(project, before, after);
    const paths = [...changes.map(({ path }) => path), ...changedRepositories(before.nested, after.nested)];
    const voidedBy = isSame(before, after) ? null : paths.slice(0, MAX_VOIDING_PATHS);
    const check = project.write((db) =>
      insertCheck(
        db,
        {
          taskId: activeTaskId(project) ?? null,
          worktree,
          name,
          command: maskSecrets(command),
          tree: before.tree,
          result: stopped ?? (exitCode === 0 ? 'passed' : 'failed'),
          exitCode,
          startedAt,
          endedAt,
          voidedBy,
          output,
        },
        before.nested,
      ),
    );
    const judged: JudgedCheck = { ...check, freshness: voidedBy ? 'void' : 'fresh', changed: voidedBy ?? [] };
    checks.push(judged);
    ranOn.push(before);
    options.onEnd?.(judged);
    before = after;
  }
  // A later check that changed files has made the earlier ones stale.
  return checks.map((check, index) => {
    const changed = checks.slice(index + 1).flatMap(({ voidedBy }) => voidedBy ?? []);
    return check.freshness === 'fresh' && !isSame(ranOn[index] as State, before)
      ? { ...check, freshness: 'stale', changed }
      : check;
  });
}
