import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { BatonError } from '../../domain/errors.ts';
import type { HookState } from '../../domain/hook-state.ts';
import { maskSecrets } from '../../domain/secrets.ts';
import { type FileEdit, INSTALLED, type InstallRequest } from '../../providers/hook-setup.ts';
import type { Provider } from '../../providers/provider.ts';
import { findProvider } from '../../providers/registry.ts';
import { selfCommand } from '../../system/self.ts';
import type { Settings } from '../../system/settings.ts';
import { loadSettings } from '../project/settings.ts';
import { FOLDER_VARIABLES, providerEnv } from '../providers/env.ts';
import { findInstallation, requireInstallation } from '../providers/installation.ts';
import { applyEdits, readCreated } from './apply.ts';
import { HOOKABLE, readHookState } from './states.ts';
import { isDisabled, setDisabled } from './switch.ts';

export type HookAction = 'install' | 'uninstall' | 'disable' | 'enable';

export interface HookChange extends HookState {
  /** Whether anything was changed, or in a dry run would be. */
  changed: boolean;
  edits: { path: string; diff: string }[];
}

export interface ChangeOptions {
  /** Absent for every provider that it can apply to. */
  provider?: string;
  dryRun?: boolean;
  onConflict?: InstallRequest['onConflict'];
  /** Asked once, before any of the providers' files is written. */
  confirm(edits: HookChange['edits']): Promise<boolean>;
}

function findHookable(name: string): Provider {
  const provider = findProvider(name);
  if (provider.loadHookSetup) return provider;
  const message = `${provider.label} has baton's hooks only when baton starts it.`;
  throw new BatonError('bad_input', message, `Start it with \`baton run ${provider.name}\`.`);
}

/** The state of the named provider's hooks, or else of all. Works outside a project. */
export async function showHooks(dir: string, name?: string): Promise<HookState[]> {
  const settings = await loadSettings(dir);
  return Promise.all((name ? [findHookable(name)] : HOOKABLE).map((provider) => readHookState(provider, settings)));
}

/** Undefined when the user declines. A refusal for one provider comes before any file is written. */
export async function changeHooks(
  dir: string,
  action: HookAction,
  { provider: name, dryRun = false, onConflict = 'keep', confirm }: ChangeOptions,
): Promise<HookChange[] | undefined> {
  const settings = await loadSettings(dir);
  const providers = name ? [findHookable(name)] : defaultProviders(action, settings);
  const plan = (provider: Provider): Promise<FileEdit[]> =>
    planEdits(provider, action, settings, { dryRun, onConflict });
  const shown = (await Promise.all(providers.map(plan))).map((edits) => edits.map(describeEdit));
  if (!dryRun && shown.flat().length > 0 && !(await confirm(shown.flat()))) return undefined;

  const changes: HookChange[] = [];
  for (const [index, provider] of providers.entries()) {
    const edits = shown[index] ?? [];
    // An install leaves the switch as the user set it. An uninstall leaves nothing behind.
    const flips = action !== 'install' && isDisabled(provider) !== (action === 'disable');
    // Planned afresh, since a running agent may have rewritten its files while the user was reading.
    if (!dryRun && edits.length > 0) applyEdits(await plan(provider));
    if (!dryRun && flips) setDisabled(provider, action === 'disable');
    changes.push({ ...(await readHookState(provider, settings)), changed: flips || edits.length > 0, edits });
  }
  return changes;
}

/** Only an install needs the program: hooks can outlast it. */
function defaultProviders(action: HookAction, settings: Settings): readonly Provider[] {
  const providers = HOOKABLE.filter((provider) => action !== 'install' || findInstallation(provider, settings));
  if (providers.length > 0) return providers;
  throw new BatonError('provider_missing', 'No provider is installed.', '`baton doctor` says how to install each.');
}

async function planEdits(
  provider: Provider,
  action: HookAction,
  settings: Settings,
  options: Pick<InstallRequest, 'dryRun' | 'onConflict'>,
): Promise<FileEdit[]> {
  if (action === 'disable' || action === 'enable') return [];
  const setup = await provider.loadHookSetup?.();
  if (!setup) return [];
  if (action === 'uninstall') return setup.uninstall(providerEnv(provider, settings), readCreated());
  return setup.install({
    ...requireInstallation(provider, settings),
    hookCommand: [...selfCommand(), 'hook', provider.name, INSTALLED],
    mcpCommand: [...selfCommand(), 'mcp', 'serve', INSTALLED, provider.name],
    mcpVariables: FOLDER_VARIABLES,
    created: readCreated(),
    ...options,
  });
}

/** The lines around an edit are the user's, and settings files hold keys. */
function describeEdit({ path, before, after }: FileEdit): HookChange['edits'][number] {
  const [from, to] = [before === null ? '/dev/null' : path, after === null ? '/dev/null' : path];
  const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
  return {
    path,
    diff: maskSecrets(createTwoFilesPatch(from, to, before ?? '', after ?? '', undefined, undefined, options)),
  };
}
