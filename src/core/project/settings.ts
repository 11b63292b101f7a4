import { BatonError } from '../../domain/errors.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { loadSettingsFiles, type Settings, userSettingsPath } from '../../system/settings.ts';

/** The settings for a worktree, with the providers that they name checked. */
export async function loadSettings(root: string): Promise<Settings> {
  const settings = await loadSettingsFiles(root);
  const known = PROVIDERS.map(({ name }) => name);
  // Passing over a mistyped name would launch that provider without its account or its flags.
  const unknown = Object.keys(settings.providers).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const message = `${userSettingsPath()}: there is no provider named "${unknown}".`;
    throw new BatonError('bad_settings', message, `Choose from ${known.join(', ')}.`);
  }
  if (settings.provider && !known.includes(settings.provider)) {
    settings.notices.push(`Ignored \`provider: ${settings.provider}\`; the providers are ${known.join(', ')}.`);
  }
  return settings;
}
