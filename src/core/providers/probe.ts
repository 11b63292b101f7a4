import type { Login, Provider } from '../../providers/provider.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { run } from '../../system/run.ts';
import type { Settings } from '../../system/settings.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { findInstallation } from './installation.ts';

const VERSION_TIMEOUT_MS = 5000;

export interface ProviderReport
  extends Pick<Provider, 'name' | 'label' | 'testedVersion' | 'installCommand' | 'loginCommand'> {
  installed: boolean;
  executable: string | null;
  /** Null when it is not installed, or did not say in time. */
  version: string | null;
  login: Login;
}

/** Runs the provider's own program, with no model call. It can take seconds. */
export async function probeProvider(provider: Provider, settings: Settings): Promise<ProviderReport> {
  const { name, label, testedVersion, installCommand, loginCommand } = provider;
  const about = { name, label, testedVersion, installCommand, loginCommand };
  const installation = findInstallation(provider, settings);
  const unknown: Login = { state: 'unknown', detail: null };
  if (!installation) return { ...about, installed: false, executable: null, version: null, login: unknown };
  const { executable, env } = installation;
  const [version, login] = await Promise.all([
    run(executable, ['--version'], { env, timeoutMs: VERSION_TIMEOUT_MS }).then(
      ({ stdout }) => /\d+\.\d+\.\d+\S*/.exec(stdout.toString())?.[0] ?? null,
      () => null,
    ),
    provider.readLogin(installation).catch(() => unknown),
  ]);
  return { ...about, installed: true, executable, version, login };
}

export async function probeProviders(project: Project): Promise<ProviderReport[]> {
  const settings = await loadSettings(project.location.root);
  return Promise.all(PROVIDERS.map((provider) => probeProvider(provider, settings)));
}
