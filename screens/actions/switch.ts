import type { ProviderChoice } from '../../src/core/providers/choices.ts';
import { providerLabel } from '../../src/core/providers/label.ts';
import { findHolder, heldError } from '../../src/core/sessions/holder.ts';
import type { Session } from '../../src/domain/session.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Choice, Outcome } from '../../store/dialog.ts';
import { reads } from '../../store/reads.ts';
import { LIMIT_WORDS, limitStory, timeLeft } from '../parts/limits.ts';
import { copyBrief } from './copy-brief.ts';
import { launch } from './launch.ts';
import { withSubject } from './task.ts';

export const NEEDS_TASK = 'An agent starts from a task.';

export const CONVERSATIONS: Record<ProviderChoice['conversation'], { detail: string; explanation: string }> = {
  none: {
    detail: 'starts a new conversation',
    explanation: 'It gets the brief and sets to work. Quit it to come back.',
  },
  resumable: {
    detail: 'resumes its conversation',
    explanation: 'It goes on from there with a fresh brief. Quit it to come back.',
  },
  gone: {
    detail: 'its conversation is gone',
    explanation: 'Its log was deleted. You will be asked before a new conversation starts.',
  },
};

function providerChoice(
  dashboard: Dashboard,
  taskId: number | undefined,
  provider: ProviderChoice,
  holder?: Session,
): Choice {
  const choice = {
    label: provider.label,
    tag: provider.workedLast ? 'worked last' : undefined,
    run: () => launch(dashboard, { mode: 'switch', provider: provider.name, taskId }),
  };
  const { limit } = provider;
  if (limit) {
    const detail = `! ${LIMIT_WORDS[limit.kind]}${limit.resetsAt ? `, back in ${timeLeft(limit.resetsAt)}` : ''}`;
    return { ...choice, warns: true, detail, explanation: `It ${limitStory(limit)}. Enter starts it all the same.` };
  }
  if (holder) {
    const explanation = `${heldError(holder).message} You will be asked.`;
    return { ...choice, detail: `must end ${providerLabel(holder.provider)} first`, explanation };
  }
  return { ...choice, ...CONVERSATIONS[provider.conversation] };
}

/** One row for all of them, so that those that can be chosen stay in view. */
function missingChoice(missing: ProviderChoice[]): Choice {
  const only = missing.length === 1 ? missing[0] : undefined;
  return {
    label: only?.label ?? `${missing.length} more`,
    detail: 'not installed',
    explanation: only
      ? `Install it: ${only.installCommand}`
      : `Screen 7 says how to install ${missing.map(({ name }) => name).join(', ')}.`,
    disabled: true,
    run: () => {},
  };
}

export function askForProvider(dashboard: Dashboard): Outcome {
  return withSubject(dashboard, NEEDS_TASK, async ({ taskId, name }) => {
    // Read anew, because a provider may have been installed, or a log deleted, since the last write.
    const all = await reads.choices.load(dashboard.project);
    const providers = all.filter(({ installed }) => installed);
    const missing = all.filter(({ installed }) => !installed);
    const holder = findHolder(dashboard.project);
    const copy: Choice = {
      label: 'Any other agent',
      detail: 'copies the brief',
      explanation: 'Paste it as your first message to any agent or chat.',
      shortcut: 'y',
      run: () => copyBrief(dashboard, taskId),
    };
    const best = providers.findIndex((provider) => provider.best);
    dashboard.dialog.menu({
      title: 'Switch',
      intro: `Who goes on with ${name}?`,
      choices: [
        ...providers.map((provider) => providerChoice(dashboard, taskId, provider, holder)),
        copy,
        ...(missing.length > 0 ? [missingChoice(missing)] : []),
      ],
      cursor: best >= 0 ? best : providers.length,
    });
  });
}
