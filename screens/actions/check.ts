import { type CheckCommand, describeFreshness, describeResult, isFreshPass } from '../../src/domain/check.ts';
import type { CheckRun } from '../../store/check-run.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Outcome, PageKey } from '../../store/dialog.ts';
import { checkRunPage } from '../parts/check-run-page.ts';
import { warningLines } from '../parts/labels.ts';

const NOTICE_ROWS = 3;

export function cancelChecks({ checkRun }: Dashboard): void {
  void checkRun.cancel();
}

function showRun(dashboard: Dashboard, notices: string[] = []): void {
  const { checkRun, dialog } = dashboard;
  const whileRunning: PageKey[] = [
    { keys: ['escape', 'ctrl+c'], hint: 'cancel the check', run: () => cancelChecks(dashboard) },
    { keys: ['enter', 'q'], hint: 'hide, and let it run', run: dialog.close },
  ];
  const afterwards: PageKey[] = [{ keys: ['t'], hint: 'run again', run: () => startChecks(dashboard) }];
  dialog.pager({
    large: true,
    top: Number.POSITIVE_INFINITY,
    page: (width) => {
      const run = checkRun.getState();
      const text = run ? checkRunPage(run, width) : { title: 'Checks', lines: [] };
      const below = notices.flatMap((notice) => warningLines(notice, width)).slice(0, NOTICE_ROWS);
      return { ...text, below, keys: checkRun.isRunning() ? whileRunning : afterwards };
    },
  });
}

function report({ notice }: Dashboard, { status, checks }: CheckRun, notices: string[]): void {
  if (status === 'cancelled') {
    notice.say('warning', 'Cancelled. The unfinished check was not recorded.');
    return;
  }
  const unproven = checks.filter((check) => !isFreshPass(check));
  const problems = unproven.map((check) => `${check.name} ${describeResult(check)}, ${describeFreshness(check)}.`);
  const outcome = problems.length > 0 ? [...problems, 'T shows the output.'] : ['Every check passes.'];
  notice.say(problems.length + notices.length > 0 ? 'warning' : 'done', [...outcome, ...notices].join(' '));
}

async function run(dashboard: Dashboard, commands: CheckCommand[], notices: string[]): Promise<void> {
  const { project, checkRun, cache, notice, dialog } = dashboard;
  const { runChecks } = await import('../../src/core/checks/run.ts');
  const running = checkRun.run(commands, (options) => runChecks(project, commands, options));
  showRun(dashboard, notices);
  // Keys do not wait for this: they scroll and cancel it.
  running.then(
    (ended) => {
      if (dashboard.terminal.quitting) return;
      cache.renew('write', 'worktree');
      report(dashboard, ended, notices);
    },
    (error) => {
      if (dialog.getState()?.kind === 'pager') dialog.close();
      notice.fail(error);
    },
  );
}

/** Runs the project's checks, or shows those that are running. */
export async function startChecks(dashboard: Dashboard): Promise<void> {
  const { project, checkRun, dialog } = dashboard;
  if (checkRun.isRunning()) return showRun(dashboard);
  dialog.close();
  const { planChecks } = await import('../../src/core/checks/plan.ts');
  const { commands, offeredFrom, notices } = await planChecks(project);
  if (!offeredFrom) return run(dashboard, commands, notices);
  dialog.menu({
    title: 'Run this check?',
    intro: `.baton.yml names no check, but ${offeredFrom} implies:\n\n  ${commands[0]?.command}\n\nOnce it has run here, t runs it without asking.`,
    choices: [
      { label: 'Run it', shortcut: 'y', run: () => run(dashboard, commands, notices) },
      { label: 'Not now', shortcut: 'n', run: () => {} },
    ],
  });
}

/** Goes on at once when no check is running. Otherwise it asks, since going on would end the check or make it void. */
export function withoutCheck({ checkRun, dialog, notice }: Dashboard, verb: string, next: () => Outcome): Outcome {
  if (!checkRun.isRunning()) return next();
  const cancel = async (): Promise<void> => {
    notice.say('busy', 'Cancelling the check…');
    await checkRun.cancel();
    await next();
  };
  dialog.menu({
    title: 'A check is running',
    intro: 'An unfinished check is not recorded.',
    choices: [
      { label: `Cancel it and ${verb}`, shortcut: 'y', run: cancel },
      { label: 'Let it run', shortcut: 'n', run: () => {} },
    ],
  });
}
