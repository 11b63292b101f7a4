import type { ProviderChoice } from '../../src/core/providers/choices.ts';
import { findHolder, heldError } from '../../src/core/sessions/holder.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Choice, Outcome } from '../../store/dialog.ts';
import { describeError } from '../../store/notice.ts';
import { reads } from '../../store/reads.ts';
import { copyBrief } from './copy-brief.ts';
import { launch } from './launch.ts';
import { taskName, withTask } from './task.ts';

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

function providerChoice(dashboard: Dashboard, taskId: number, provider: ProviderChoice, held?: string): Choice {
  const choice = {
    label: provider.label,
    tag: provider.workedLast ? 'worked last' : undefined,
    run: () => launch(dashboard, { mode: 'switch', provider: provider.name, taskId }),
  };
  if (!provider.installed) {
    return {
      ...choice,
      disabled: true,
      detail: 'not installed',
      explanation: `Install it: ${provider.installCommand}`,
    };
  }
  if (held) return { ...choice, disabled: true, detail: 'the worktree is in use', explanation: held };
  return { ...choice, ...CONVERSATIONS[provider.conversation] };
}

export function askForProvider(dashboard: Dashboard): Outcome {
  return withTask(dashboard, NEEDS_TASK, async (task) => {
    // Read anew, because a provider may have been installed, or a log deleted, since the last write.
    const providers = await reads.choices.load(dashboard.project);
    const holder = findHolder(dashboard.project);
    const held = holder && describeError(heldError(holder));
    const copy: Choice = {
      label: 'Any other agent',
      detail: 'copies the brief',
      explanation: 'Paste it as your first message to any agent or chat.',
      shortcut: 'y',
      run: () => copyBrief(dashboard, task.id),
    };
    const best = held ? -1 : providers.findIndex((provider) => provider.best);
    dashboard.dialog.menu({
      title: 'Switch',
      intro: `Who goes on with ${taskName(task)}?`,
      choices: [...providers.map((provider) => providerChoice(dashboard, task.id, provider, held)), copy],
      cursor: best >= 0 ? best : providers.length,
    });
  });
}
