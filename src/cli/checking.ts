import { constants } from 'node:os';
import { type CheckPlan, planChecks } from '../core/checks/plan.ts';
import { runChecks } from '../core/checks/run.ts';
import type { Project } from '../core/project/project.ts';
import { describeCommand, isFreshPass } from '../domain/check.ts';
import { BatonError } from '../domain/errors.ts';
import { oneLine } from '../domain/text.ts';
import { SNAPSHOT_PROGRESS } from './commands/checkpoint.ts';
import { hasTerminal } from './context.ts';
import { type JsonOption, paint, present, tell } from './output.ts';
import { checkLine } from './views/check.ts';

export interface CheckFlags extends JsonOption {
  timeout?: number;
  yes?: boolean;
  dryRun?: boolean;
}

const STOPPING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

async function confirmOffer({ commands, offeredFrom }: CheckPlan): Promise<void> {
  const command = commands[0]?.command;
  const question = `.baton.yml names no check, but ${offeredFrom} implies \`${command}\`.`;
  const agreed =
    hasTerminal() && (await (await import('./choose.ts')).choose(question, [{ key: 'y', label: 'Run it' }]));
  if (!agreed)
    throw new BatonError('no_check', question, `Add --yes to run it, or put \`test: ${command}\` in .baton.yml.`);
}

export async function check(project: Project, name: string | undefined, flags: CheckFlags): Promise<void> {
  const plan = await planChecks(project, name);
  const commands = plan.commands.map((planned) => ({ ...planned, timeoutMs: flags.timeout ?? planned.timeoutMs }));
  for (const notice of plan.notices) tell(`! ${notice}`);
  if (flags.dryRun)
    return present(flags, commands, () =>
      commands.map((one) => oneLine(`${one.name}: ${describeCommand(one.command)}`)),
    );
  if (plan.offeredFrom && !flags.yes) await confirmOffer(plan);

  const cancelled = new AbortController();
  const cancel = (signal: NodeJS.Signals): void => cancelled.abort(signal);
  for (const signal of STOPPING_SIGNALS) process.on(signal, cancel);
  // With --json, standard output holds the results alone.
  const live = flags.json ? process.stderr : process.stdout;
  const checks = await runChecks(project, commands, {
    ...SNAPSHOT_PROGRESS,
    signal: cancelled.signal,
    onStart: ({ command }) =>
      live.write(`${flags.json ? `$ ${describeCommand(command)}` : paint('bold', `$ ${describeCommand(command)}`)}\n`),
    onLines: (lines) => live.write(`${lines.join('\n')}\n`),
  });
  present(flags, checks, () => ['', ...checks.map(checkLine)]);
  if (checks.some(({ freshness }) => freshness === 'void')) {
    tell('A void result proves nothing. Run it again, or have Git ignore the files that the check writes.');
  }
  if (cancelled.signal.aborted) {
    tell('Cancelled. The unfinished check was not recorded.');
    process.exitCode = 128 + constants.signals[cancelled.signal.reason as NodeJS.Signals];
  } else if (!checks.every(isFreshPass)) process.exitCode = 1;
}
