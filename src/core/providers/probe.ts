import { setTimeout as sleep } from 'node:timers/promises';
import { findVersion } from '../../domain/version.ts';
import { ANSWER_TIMEOUT_MS, type Installation, type Login, type Provider } from '../../providers/provider.ts';
import { run } from '../../system/run.ts';
import type { Settings } from '../../system/settings.ts';
import { findInstallation } from './installation.ts';

const MAX_ANSWER_BYTES = 65_536;
const TURN_MS = 1000;

export interface ProviderReport
  extends Pick<Provider, 'name' | 'label' | 'testedVersion' | 'installCommand' | 'loginCommand' | 'custom'> {
  installed: boolean;
  executable: string | null;
  /** Null when it is not installed, or did not say in time. */
  version: string | null;
  /** Whether it had to be ended for not saying in time. */
  hung: boolean;
  login: Login;
}

export function readVersion({ executable, env }: Installation): Promise<Pick<ProviderReport, 'version' | 'hung'>> {
  return run(executable, ['--version'], { env, timeoutMs: ANSWER_TIMEOUT_MS, maxBytes: MAX_ANSWER_BYTES }).then(
    ({ stdout, timedOut }) => ({ version: findVersion(stdout.toString()), hung: timedOut }),
    () => ({ version: null, hung: false }),
  );
}

/** Runs the provider's own program, with no model call. It can take seconds. */
export async function probeProvider(provider: Provider, settings: Settings): Promise<ProviderReport> {
  const { name, label, testedVersion, installCommand, loginCommand, custom } = provider;
  const installation = findInstallation(provider, settings);
  const unasked: ProviderReport = {
    ...{ name, label, testedVersion, installCommand, loginCommand, custom },
    installed: installation !== undefined,
    executable: installation?.executable ?? null,
    version: null,
    hung: false,
    login: { state: 'unknown', detail: null },
  };
  if (!installation || custom) return unasked;
  const [version, login] = await Promise.all([
    readVersion(installation),
    provider.readLogin(installation).catch(() => unasked.login),
  ]);
  return { ...unasked, ...version, login };
}

/** All at once, they would make each other look hung. A slow one holds the next up only briefly. */
export async function probeInTurn(providers: readonly Provider[], settings: Settings): Promise<ProviderReport[]> {
  const reports: Promise<ProviderReport>[] = [];
  for (const provider of providers) {
    const report = probeProvider(provider, settings);
    reports.push(report);
    await Promise.race([report, sleep(TURN_MS, undefined, { ref: false })]);
  }
  return Promise.all(reports);
}
