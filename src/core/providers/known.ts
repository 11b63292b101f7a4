import { customProvider } from '../../providers/custom/custom.ts';
import type { Provider } from '../../providers/provider.ts';
import { findProvider, PROVIDERS } from '../../providers/registry.ts';
import type { Settings } from '../../system/settings.ts';

/** The built-in providers, then the user's own. */
export function listProviders({ providers }: Settings): Provider[] {
  const custom = Object.entries(providers).flatMap(([name, { command, label }]) =>
    command ? customProvider(name, command, label) : [],
  );
  return [...PROVIDERS, ...custom];
}

export function requireProvider(name: string, settings: Settings): Provider {
  return findProvider(name, listProviders(settings));
}
