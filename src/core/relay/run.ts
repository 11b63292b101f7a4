import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { listProviderChoices } from '../providers/choices.ts';
import type { SessionOutcome } from '../sessions/finish.ts';
import type { LaunchInput } from '../sessions/target.ts';
import { activeTaskId } from '../tasks/read.ts';
import { chooseNext, type RelayStep } from './next.ts';

export const COUNTDOWN_MS = 3000;
/** A provider's clock and this one need not agree. */
const RESET_MARGIN_MS = 5000;

/** What a relay needs of the front end. */
export interface RelayHost {
  /** Launches, asking any question, and reports the outcome. Undefined when the user backed out. */
  launch(input: LaunchInput): Promise<SessionOutcome | undefined>;
  /** Counts down to the time `until`. Resolves to false when a key cancels it. */
  countDown(step: RelayStep, until: number): Promise<boolean>;
}

export interface RelayEnd {
  /** The last session's. */
  outcome: SessionOutcome | undefined;
  /** Why a limit was not passed on; null when there was no call to. */
  stop: string | null;
}

/** Launches a provider, and while relay is on passes the task along each time that one hits a limit. */
export async function runRelay(project: Project, first: LaunchInput, host: RelayHost): Promise<RelayEnd> {
  const started: string[] = [];
  let input = first;
  for (;;) {
    const outcome = await host.launch(input);
    if (!outcome?.passOn) return { outcome, stop: null };
    const { provider, taskId } = outcome.session;
    started.push(provider);

    const { relay } = await loadSettings(project.location.root);
    const listed = (first.relay ?? relay.providers).map((name) => name.toLowerCase());
    const providers = [...new Set([...listed, ...started.slice(0, 1)])];
    const rules = { providers, wait: first.relayWait ?? relay.wait, rounds: first.relayRounds ?? relay.rounds };
    const step = chooseNext(await listProviderChoices(project), rules, started);
    if ('stop' in step) return { outcome, stop: step.stop };
    const until = step.waitUntil ? Date.parse(step.waitUntil) + RESET_MARGIN_MS : Date.now() + COUNTDOWN_MS;
    if (!(await host.countDown(step, until))) return { outcome, stop: 'The relay was cancelled.' };
    if (activeTaskId(project) !== taskId)
      return { outcome, stop: `The relay stops: task #${taskId} is no longer active here.` };

    // Nobody may be there to answer, so a conversation outside the task is left for later.
    const { name, conversation } = step.next;
    input = {
      mode: 'switch',
      provider: name,
      relay: first.relay,
      nativeArgs: name === started[0] ? first.nativeArgs : undefined,
      outside: 'later',
      newSession: conversation === 'gone',
    };
  }
}
