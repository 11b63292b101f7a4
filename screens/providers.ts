import { BLANK, type Line, span, spread } from '../components/line.ts';
import { wrap } from '../components/wrap.ts';
import type { ProviderChoice } from '../src/core/providers/choices.ts';
import { describeVersion } from '../src/core/providers/describe.ts';
import type { ProviderReport } from '../src/core/providers/probe.ts';
import { describeHookState } from '../src/domain/hook-state.ts';
import { compact } from '../src/domain/text.ts';
import type { Dashboard } from '../store/dashboard.ts';
import { memoLast } from '../store/memo.ts';
import { probeRead, reads, USAGE_DAYS } from '../store/reads.ts';
import { launch } from './actions/launch.ts';
import { CONVERSATIONS, NEEDS_TASK } from './actions/switch.ts';
import { activeTask, withSubject, withTask } from './actions/task.ts';
import { type Listing, type ListRow, type Preview, selection } from './listing.ts';
import { field, heading, muted } from './parts/labels.ts';
import { allowanceLines } from './parts/limits.ts';
import { providerLine } from './parts/provider-line.ts';
import { describeAmount, usageAnswer, usageLines } from './parts/usage-lines.ts';
import type { Binding, Screen } from './screen.ts';

const USAGE = 'usage';
/** No provider's name has a space. */
const USAGE_KEY = 'token usage';

type Row = ProviderChoice | typeof USAGE;

const toRows = memoLast((choices: ProviderChoice[] | undefined): ListRow<Row>[] => {
  if (!choices) return [];
  const installedFirst = [...choices].sort((one, other) => Number(other.installed) - Number(one.installed));
  return [
    ...installedFirst.map((choice) => ({ key: choice.name, value: choice })),
    { label: () => BLANK },
    { key: USAGE_KEY, value: USAGE },
  ];
});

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

function line(row: Row, width: number, dashboard: Dashboard): Line {
  const { cache } = dashboard;
  if (row !== USAGE) {
    return providerLine(row, cache.later(reads.choices).value ?? [], cache.now(reads.overview).running, width);
  }
  const { value, error } = usageAnswer(dashboard);
  const tokens = value ? `${compact(value.total.total)} tokens` : error ? 'unknown' : '…';
  return spread([span('■ ', 'accent'), span('Usage')], muted(tokens), width);
}

function preview(dashboard: Dashboard, choice: Row, width: number): Preview {
  if (choice === USAGE) return { title: `Usage, last ${USAGE_DAYS} days`, lines: usageLines(dashboard, width) };
  if (!choice.installed) return { title: choice.label, lines: installLines(choice, width) };
  const report = dashboard.cache.later(probeRead(choice.name)).value;
  const used = usageAnswer(dashboard).value?.providers.find(({ provider }) => provider === choice.name);
  const hooks = dashboard.cache.later(reads.hooks).value?.find(({ provider }) => provider === choice.name);
  const lines = [
    ...allowanceLines(choice, width),
    ...field('Usage', used && `${describeAmount(used)} in ${USAGE_DAYS} days`, width),
    BLANK,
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
  rows: ({ cache }) => toRows(cache.later(reads.choices).value),
  line,
  text: (row) => (row === USAGE ? USAGE_KEY : `${row.name} ${row.label}`),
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
      if (!choice || choice === USAGE) return 'Put the cursor on a provider first.';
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
    {
      keys: ['u'],
      description: 'Show usage by task, provider and day',
      hint: 'usage',
      run: ({ view }) => view.reveal('providers', USAGE_KEY),
    },
  ],
};
