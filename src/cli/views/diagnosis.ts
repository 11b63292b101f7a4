import type { Diagnosis } from '../../core/project/diagnose.ts';
import { describeVersion } from '../../core/providers/describe.ts';
import type { ProviderReport } from '../../core/providers/probe.ts';
import { listIds, type StateReport } from '../../core/recovery/examine.ts';
import { describeHookState, type HookState } from '../../domain/hook-state.ts';
import { count, oneLine } from '../../domain/text.ts';
import { type Lines, paint } from '../output.ts';
import { noticeLines } from './launch.ts';

const MARKS = { good: ['green', '✓'], doubtful: ['yellow', '!'], absent: ['dim', '-'], bad: ['red', '×'] } as const;

function line(verdict: keyof typeof MARKS, name: string, text: string): string {
  const [style, mark] = MARKS[verdict];
  return `${paint(style, mark)} ${name.padEnd(11)} ${oneLine(text)}`;
}

function providerLine(report: ProviderReport): string {
  const { name, version, login } = report;
  if (!report.installed) return line('absent', name, `not installed: ${report.installCommand}`);
  if (report.custom) return line('good', name, `${report.executable}, ${describeVersion(report)}`);
  const states = { yes: 'logged in', no: `not logged in: ${report.loginCommand}`, unknown: 'login unknown' };
  const text = `${describeVersion(report)}, ${states[login.state]}${login.detail ? ` (${login.detail})` : ''}`;
  return line(version && login.state === 'yes' ? 'good' : 'doubtful', name, text);
}

function shellLine(state: HookState): string {
  const verdict = state.problem ? 'doubtful' : state.status === 'installed' ? 'good' : 'absent';
  return line(verdict, 'hooks', `${state.provider}: ${describeHookState(state)}`);
}

const PATHS_NAMED = 5;

function repairLines({ database, store }: StateReport['repaired']): Lines {
  const named = (paths: string[]): string =>
    paths.slice(0, PATHS_NAMED).join(', ') +
    (paths.length > PATHS_NAMED ? ` and ${paths.length - PATHS_NAMED} more` : '');
  const said = [
    database &&
      `Rebuilt the database from ${count(database.rows, 'row')} of ${database.backup ?? 'the damaged one'}. Any others are lost.`,
    database && `The damaged file is kept as ${database.keptAt}`,
    database?.snapshotsKeptAt &&
      `Checkpoints may be missing from the list. Their files stay in the Git repository ${database.snapshotsKeptAt} until you delete it.`,
    store?.mended.length && `Checkpoints that are whole again: ${listIds(store.mended)}.`,
    ...(store?.trimmed ?? []).map(
      ({ id, lostPaths }) => `Checkpoint ${id} has lost ${named(lostPaths)}. The rest is whole.`,
    ),
    store?.removed.length && `Checkpoints removed, since nothing of them was left: ${listIds(store.removed)}.`,
  ];
  return said.map((text) => typeof text === 'string' && line('doubtful', 'repair', text));
}

function stateLines(state: StateReport | null): Lines {
  if (!state) return [];
  const { dir, schema, damage, store, unchecked } = state;
  if (!state.exists) return [line('absent', 'state', `none yet; the first write creates ${dir}`)];
  const verified = store && `${dir}, schema ${schema}, ${count(store.checkpoints, 'checkpoint')} verified`;
  return [
    ...repairLines(state.repaired),
    ...damage.map((problem) => line('bad', 'state', problem)),
    damage.length > 0
      ? '  Your own files are not affected. `baton doctor --repair` saves what it can, and keeps the damaged files.'
      : verified && line('good', 'state', verified),
    unchecked && line('doubtful', 'state', unchecked),
  ];
}

export function diagnosisView({ node, git, state, providers, hooks, notices }: Diagnosis): Lines {
  const installed = providers.filter((report) => report.installed).map(({ name }) => name);
  return [
    line('good', 'node', node),
    git ? line('good', 'git', git) : line('doubtful', 'git', 'not installed, and checkpoints need it'),
    ...stateLines(state),
    ...providers.map(providerLine),
    ...hooks.filter(({ provider, status }) => status !== 'absent' || installed.includes(provider)).map(shellLine),
    ...noticeLines(notices),
  ];
}
