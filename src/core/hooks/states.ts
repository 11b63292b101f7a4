import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { asBatonError } from '../../domain/errors.ts';
import type { HookState } from '../../domain/hook-state.ts';
import type { Provider } from '../../providers/provider.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import type { Settings } from '../../system/settings.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { providerEnv } from '../providers/env.ts';
import { isDisabled } from './switch.ts';

/** The providers whose hooks can be installed. The others have them only in a launch. */
export const HOOKABLE: readonly Provider[] = PROVIDERS.filter(({ loadHookSetup }) => loadHookSetup);

/** Reads the providers' settings files, and starts no program. */
export async function readHookStates(project: Project): Promise<HookState[]> {
  const settings = await loadSettings(project.location.root);
  return Promise.all(HOOKABLE.map((provider) => readHookState(provider, settings)));
}

export async function readHookState(provider: Provider, settings: Settings): Promise<HookState> {
  const state = (status: HookState['status'], problem: string | null = null): HookState => ({
    provider: provider.name,
    status,
    problem,
  });
  try {
    if (!provider.loadHookSetup) return state('absent');
    const { commands, gaps, obstacles } = (await provider.loadHookSetup()).inspect(providerEnv(provider, settings));
    if (commands.length === 0) return state('absent');
    // A version manager takes Node, and baton with it, away at an upgrade.
    const gone = [...new Set(commands.flat())].filter((word) => isAbsolute(word) && !existsSync(word));
    const faults = [...gone.map((path) => `${path} no longer exists`), ...gaps];
    if (faults.length > 0) return state('broken', `${faults.join(', ')}; run \`baton hooks install ${provider.name}\``);
    if (isDisabled(provider)) return state('disabled');
    return obstacles.length > 0 ? state('broken', obstacles.join(', ')) : state('installed');
  } catch (error) {
    return state('unknown', asBatonError(error).message);
  }
}
