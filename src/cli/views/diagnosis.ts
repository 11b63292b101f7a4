import type { Diagnosis } from '../../core/project/diagnose.ts';
import { describeVersion } from '../../core/providers/describe.ts';
import type { ProviderReport } from '../../core/providers/probe.ts';
import { describeHookState, type HookState } from '../../domain/hook-state.ts';
import { oneLine } from '../../domain/text.ts';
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

function hookLine(state: HookState): string {
  const verdict = state.problem ? 'doubtful' : state.status === 'installed' ? 'good' : 'absent';
  return line(verdict, 'hooks', `${state.provider}: ${describeHookState(state)}`);
}

function stateLines(state: Diagnosis['state']): Lines {
  if (!state) return [];
  if (!state.exists) return [line('absent', 'state', `none yet; the first write creates ${state.dir}`)];
  if (state.damage.length === 0) return [line('good', 'state', `${state.dir}, schema ${state.schema}`)];
  return [
    ...state.damage.map((problem) => line('bad', 'state', problem)),
    `  Your files are not affected. The state is in ${oneLine(state.dir)}; to start afresh, move that folder away.`,
  ];
}

export function diagnosisView({ node, git, state, providers, hooks, notices }: Diagnosis): Lines {
  const installed = providers.filter((report) => report.installed).map(({ name }) => name);
  return [
    line('good', 'node', node),
    git ? line('good', 'git', git) : line('doubtful', 'git', 'not installed, and checkpoints need it'),
    ...stateLines(state),
    ...providers.map(providerLine),
    ...hooks.filter(({ provider, status }) => status !== 'absent' || installed.includes(provider)).map(hookLine),
    ...noticeLines(notices),
  ];
}
