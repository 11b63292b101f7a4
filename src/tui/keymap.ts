import { cancelChecks, startChecks, withoutCheck } from '../../screens/actions/check.ts';
import { askForCheckpoint } from '../../screens/actions/checkpoint.ts';
import { readNotice } from '../../screens/actions/read-notice.ts';
import { askToRecover } from '../../screens/actions/recover.ts';
import { undoLastRestore } from '../../screens/actions/restore.ts';
import { showResults } from '../../screens/actions/results.ts';
import { askForProvider } from '../../screens/actions/switch.ts';
import { brief } from '../../screens/brief.ts';
import { history } from '../../screens/history.ts';
import { jobs } from '../../screens/jobs.tsx';
import { navigation } from '../../screens/navigation.ts';
import { overview } from '../../screens/overview.tsx';
import { providers } from '../../screens/providers.ts';
import { repo } from '../../screens/repo.ts';
import type { Binding, Screen } from '../../screens/screen.ts';
import { NEW_TASK } from '../../screens/task-bindings.ts';
import { tasks } from '../../screens/tasks.ts';
import { ALL_RENEWALS } from '../../store/cache.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Choice } from '../../store/dialog.ts';
import { keyLabel } from './keys.ts';

export const SCREENS: readonly Screen[] = [overview, tasks, repo, history, brief, jobs, providers];

export function currentScreen({ view }: Dashboard): Screen {
  return SCREENS.find(({ id }) => id === view.getState().screen) ?? overview;
}

const turn = (by: number) => (dashboard: Dashboard) => {
  const next = SCREENS.at((SCREENS.indexOf(currentScreen(dashboard)) + by) % SCREENS.length) ?? overview;
  dashboard.view.show(next.id);
};

/** The footer leads with these, and ends with the others. */
export const MAIN_KEYS: Binding[] = [
  { keys: ['c'], description: 'Take a checkpoint', hint: 'checkpoint', run: askForCheckpoint },
  { keys: ['x'], description: 'Switch provider', hint: 'switch', run: askForProvider },
  { keys: ['t'], description: 'Run the checks, or show those that are running', hint: 'check', run: startChecks },
];

export const GENERAL_KEYS: Binding[] = [
  NEW_TASK,
  { keys: ['T'], description: "Read the test results, and a check's output", run: showResults },
  { keys: ['U'], description: 'Undo the last restore', run: undoLastRestore },
  { keys: ['R'], description: 'Recover from a crash, or an interrupted restore', run: askToRecover },
  { keys: ['M'], description: 'Read the last message in full', run: readNotice },
  { keys: ['p'], description: 'Preview the brief', run: ({ view }) => view.show('brief') },
  {
    keys: ['r'],
    description: 'Refresh everything',
    run: ({ cache, notice }) => {
      cache.renew(...ALL_RENEWALS);
      notice.say('done', 'Refreshed.');
    },
  },
  { keys: ['ctrl+p', ':'], description: 'Find a command', hint: 'commands', run: openPalette },
  { keys: ['ctrl+z'], description: 'Stop, and return to the shell until fg', run: ({ terminal }) => terminal.stop() },
];

export const LAST_KEYS: Binding[] = [
  {
    keys: ['?'],
    description: 'Show the keys',
    hint: 'help',
    run: ({ dialog }) => dialog.open({ kind: 'help', top: 0 }),
  },
  {
    keys: ['q'],
    description: 'Quit',
    hint: 'quit',
    run: (dashboard) => withoutCheck(dashboard, 'quit', () => dashboard.terminal.quit()),
  },
  {
    keys: ['ctrl+c'],
    description: 'Cancel the running check, or else quit',
    run: (dashboard) => (dashboard.checkRun.isRunning() ? cancelChecks(dashboard) : dashboard.terminal.quit()),
  },
];

export const GLOBAL_KEYS: Binding[] = [...MAIN_KEYS, ...GENERAL_KEYS, ...LAST_KEYS];

export const SCREEN_KEYS: Binding[] = [
  ...SCREENS.map(
    ({ id, title }, index): Binding => ({
      keys: [String(index + 1)],
      description: `Go to ${title}`,
      run: ({ view }) => view.show(id),
    }),
  ),
  { keys: [']'], description: 'Next screen', run: turn(1) },
  { keys: ['['], description: 'Previous screen', run: turn(-1) },
];

export function listKeys(screen: Screen): Binding[] {
  return 'listing' in screen ? navigation(screen.listing) : [];
}

/** What is bound on a screen when no dialog is open, by group. */
export function keyGroups(screen: Screen): { title: string; bindings: Binding[] }[] {
  return [
    { title: screen.title, bindings: screen.bindings },
    { title: 'Everywhere', bindings: GLOBAL_KEYS },
    { title: 'Lists and previews', bindings: listKeys(screen) },
    { title: 'Screens', bindings: SCREEN_KEYS },
  ].filter(({ bindings }) => bindings.length > 0);
}

function openPalette(dashboard: Dashboard): void {
  const screen = currentScreen(dashboard);
  const others = [...GENERAL_KEYS, ...listKeys(screen).filter(({ hint }) => hint), ...SCREEN_KEYS, ...LAST_KEYS];
  const choices = [...new Set([...MAIN_KEYS, ...screen.bindings, ...others])]
    .filter(({ run }) => run !== openPalette)
    .map(({ keys: [key = ''], description, obstacle, run }): Choice => {
      const explanation = obstacle?.(dashboard);
      return {
        label: description,
        shortcut: keyLabel(key),
        explanation,
        disabled: !!explanation,
        run: () => run(dashboard),
      };
    });
  dashboard.dialog.menu({ title: 'Commands', choices, searchable: true });
}
