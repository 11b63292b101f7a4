import { selectLastSession } from '../../db/sessions.ts';
import { type Limit, limitEnd, type Meter, NOTHING_KNOWN } from '../../domain/limit.ts';
import type { Provider } from '../../providers/provider.ts';
import { findOutsideConversation } from '../conversations/outside.ts';
import { readAllowance } from '../limits/allowance.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { findLastConversation } from '../sessions/conversation.ts';
import { activeTaskId } from '../tasks/read.ts';
import { providerEnv } from './env.ts';
import { findInstallation } from './installation.ts';
import { listProviders } from './known.ts';

export interface ProviderChoice extends Pick<Provider, 'name' | 'label' | 'installCommand'> {
  installed: boolean;
  /** What a switch to it would find for the active task. */
  conversation: 'none' | 'resumable' | 'gone';
  workedLast: boolean;
  /** In force on its account now. */
  limit: Limit | null;
  /** Empty where the provider does not say. */
  meters: Meter[];
  /** The one to offer first. False for all when none is installed. */
  best: boolean;
}

/** Every provider, as a place for the active task to go next. Starts no program. */
export async function listProviderChoices(project: Project): Promise<ProviderChoice[]> {
  const settings = await loadSettings(project.location.root);
  const taskId = activeTaskId(project);
  const outside = await findOutsideConversation(project, { settings });
  const last = outside ?? (taskId === undefined ? undefined : selectLastSession(project.db, taskId));
  const describe = async (provider: Provider): Promise<ProviderChoice> => {
    const { name, label, installCommand } = provider;
    const adopted = outside?.provider === name ? outside : undefined;
    const conversation = taskId === undefined ? adopted : findLastConversation(project, taskId, provider);
    const hasLog = conversation && provider.findLog(conversation, providerEnv(provider, settings));
    const installed = findInstallation(provider, settings) !== undefined;
    const { limit, meters } = installed ? await readAllowance(provider, settings, { remember: true }) : NOTHING_KNOWN;
    return {
      name,
      label,
      installCommand,
      installed,
      limit,
      meters,
      conversation: conversation ? (hasLog ? 'resumable' : 'gone') : 'none',
      workedLast: name === last?.provider,
      best: false,
    };
  };
  const choices = await Promise.all(listProviders(settings).map(describe));
  // The point of a switch is someone else, so the last provider ranks below the rest. Limited ones come last, by reset.
  const rank = ({ name, limit, workedLast }: ProviderChoice): number => {
    if (limit) return Date.parse(limitEnd(limit));
    if (workedLast) return 3;
    return name === settings.provider ? 0 : settings.relay.providers.includes(name) ? 1 : 2;
  };
  const [best] = choices.filter((choice) => choice.installed).sort((a, b) => rank(a) - rank(b));
  return choices.map((choice) => ({ ...choice, best: choice === best }));
}
