import { selectLastSession } from '../../db/sessions.ts';
import type { Provider } from '../../providers/provider.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { findOutsideConversation } from '../conversations/outside.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { findLastConversation } from '../sessions/conversation.ts';
import { activeTaskId } from '../tasks/read.ts';
import { providerEnv } from './env.ts';
import { findInstallation } from './installation.ts';

export interface ProviderChoice extends Pick<Provider, 'name' | 'label' | 'installCommand'> {
  installed: boolean;
  /** What a switch to it would find for the active task. */
  conversation: 'none' | 'resumable' | 'gone';
  workedLast: boolean;
  /** The one to offer first. False for all when none is installed. */
  best: boolean;
}

/** Every provider, as a place for the active task to go next. Starts no program. */
export async function listProviderChoices(project: Project): Promise<ProviderChoice[]> {
  const settings = await loadSettings(project.location.root);
  const taskId = activeTaskId(project);
  const outside = await findOutsideConversation(project, { settings });
  const last = outside ?? (taskId === undefined ? undefined : selectLastSession(project.db, taskId));
  const choices = PROVIDERS.map((provider): ProviderChoice => {
    const { name, label, installCommand } = provider;
    const adopted = outside?.provider === name ? outside : undefined;
    const conversation = taskId === undefined ? adopted : findLastConversation(project, taskId, provider);
    const hasLog = conversation && provider.findLog(conversation, providerEnv(provider, settings));
    return {
      name,
      label,
      installCommand,
      installed: findInstallation(provider, settings) !== undefined,
      conversation: conversation ? (hasLog ? 'resumable' : 'gone') : 'none',
      workedLast: name === last?.provider,
      best: false,
    };
  });
  // The point of a switch is someone else, so the last provider ranks below even the preferred one.
  const rank = (choice: ProviderChoice): number => (choice.workedLast ? 2 : choice.name === settings.provider ? 0 : 1);
  const [best] = choices.filter((choice) => choice.installed).sort((a, b) => rank(a) - rank(b));
  return choices.map((choice) => ({ ...choice, best: choice === best }));
}
