import { resolve } from 'node:path';
import which from 'which';
import { BatonError } from '../../domain/errors.ts';
import type { Installation, Provider } from '../../providers/provider.ts';
import type { Settings } from '../../system/settings.ts';
import { providerEnv } from './env.ts';

export function findInstallation(provider: Provider, settings: Settings): Installation | undefined {
  const env = providerEnv(provider, settings);
  const executable = which.sync(provider.command, { path: env.PATH, nothrow: true });
  const nativeArgs = settings.providers[provider.name]?.args;
  return executable ? { executable: resolve(executable), env, nativeArgs } : undefined;
}

export function requireInstallation(provider: Provider, settings: Settings): Installation {
  const installation = findInstallation(provider, settings);
  if (installation) return installation;
  const remedy = provider.custom
    ? `Install it, correct providers.${provider.name}.command`
    : `Install it with \`${provider.installCommand}\``;
  throw new BatonError(
    'provider_missing',
    `${provider.label} is not installed: \`${provider.command}\` is not on PATH.`,
    `${remedy}, or give any other agent the output of \`baton handoff preview\`.`,
  );
}
