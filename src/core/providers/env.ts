import type { Env, Provider } from '../../providers/provider.ts';
import type { Settings } from '../../system/settings.ts';

export function providerEnv(provider: Provider, settings: Settings): Env {
  return { ...process.env, ...settings.providers[provider.name]?.env };
}
