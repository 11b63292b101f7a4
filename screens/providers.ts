import { BLANK, type Line, span } from '../components/line.ts';
import { wrap } from '../components/wrap.ts';
import type { ProviderChoice } from '../src/core/providers/choices.ts';
import { describeVersion } from '../src/core/providers/describe.ts';
import type { ProviderReport } from '../src/core/providers/probe.ts';
import { describeHookState } from '../src/domain/hook-state.ts';
import type { Session } from '../src/domain/session.ts';
import type { Dashboard } from '../store/dashboard.ts';
import { memoLast } from '../store/memo.ts';
import { reads } from '../store/reads.ts';
import { launch } from './actions/launch.ts';
import { CONVERSATIONS, NEEDS_TASK } from './actions/switch.ts';
import { activeTask, withSubject, withTask } from './actions/task.ts';
import { type Listing, type Preview, selection } from './listing.ts';
import { field, heading } from './parts/labels.ts';
import { providerLine } from './parts/provider-line.ts';
import type { Binding, Screen } from './screen.ts';

type Row = ProviderChoice & { running: Session | null };

const toRows = memoLast((choices: ProviderChoice[] | undefined, running: Session | null) =>
  (choices ?? []).map((choice) => ({ key: choice.name, value: { ...choice, running } })),
);

function describeLogin({ login, loginCommand }: ProviderReport): string {
  const states = { yes: '✓ signed in', no: `× signed out: run ${loginCommand}`, unknown: '? unknown' };
  return login.detail ? `${states[login.state]} (${login.detail})` : states[login.state];
}

function installLines({ label, installCommand }: ProviderChoice, width: number): Line[] {
  return [
    heading(`${label} is not installed`),
    BLANK,
    ...wrap(installCommand, width, { tone: 'accent', lead: [span('$ ', 'muted')] }),
    BLANK,
    ...wrap('Then press r. Until then, press x to copy the brief for any other agent.', width, { tone: 'muted' }),
  ];
}

function preview(dashboard: Dashboard, choice: Row, width: number): Preview {
  if (!choice.installed) return { title: choice.label, lines: installLines(choice, width) };
  const report = dashboard.cache.later(reads.probes).value?.find(({ name }) => name === choice.name);
  const hooks = dashboard.cache.later(reads.hooks).value?.find(({ provider }) => provider === choice.name);
  const lines = [
    ...field('Version', report ? describeVersion(report) : '… asking', width),
    ...field('Login', report ? describeLogin(report) : '… asking', width),
    ...field('Program', report ? report.executable : '…', width),
    BLANK,
    ...field('A switch', activeTask(dashboard) && CONVERSATIONS[choice.conversation].detail, width),
    ...field('A launch', report?.custom ? 'gets the brief as a file' : "gets baton's MCP server and hooks", width),
    ...field('Hooks', hooks && describeHookState(hooks), width),
  ];
  return { title: choice.label, lines };
}

const listing: Listing<Row> = {
  title: 'Providers',
  share: 0.4,
  rows: ({ cache }) => toRows(cache.later(reads.choices).value, cache.now(reads.overview).running),
  line: (row, width) => providerLine(row, row.running, width),
  text: ({ name, label }) => `${name} ${label}`,
  preview,
  empty: ({ cache }) => {
    const { error } = cache.later(reads.choices);
    return error && { heading: error.message, text: error.hint, keys: [['r', 'try again']] };
  },
};

function launching(mode: 'switch' | 'run'): Pick<Binding, 'obstacle' | 'run'> {
  return {
    obstacle: (dashboard) => {
      const choice = selection(dashboard, listing).item?.value;
      if (!choice) return 'Put the cursor on a provider first.';
      return choice.installed ? undefined : `${choice.label} is not installed.`;
    },
    run: (dashboard) => {
      const provider = selection(dashboard, listing).item?.key;
      if (!provider) return;
      if (mode === 'switch') {
        return withSubject(dashboard, NEEDS_TASK, ({ taskId }) => launch(dashboard, { mode, provider, taskId }));
      }
      return withTask(dashboard, NEEDS_TASK, (task) => launch(dashboard, { mode, provider, taskId: task.id }));
    },
  };
}

export const providers: Screen = {
  id: 'providers',
  title: 'Providers',
  listing,
  bindings: [
    { keys: ['enter'], description: 'Switch to this provider', hint: 'launch', ...launching('switch') },
    {
      keys: ['o'],
      description: 'Open a new, idle conversation with the brief',
      hint: 'open idle',
      ...launching('run'),
    },
  ],
};
