import { PROVIDERS } from '../../providers/registry.ts';
import { loadSettingsFiles, type Settings } from '../../system/settings.ts';
import { listProviders } from '../providers/known.ts';

/** The settings for a worktree, with the providers that they name checked. */
export async function loadSettings(root: string): Promise<Settings> {
  const settings = await loadSettingsFiles(
    root,
    PROVIDERS.map(({ name }) => name),
  );
  const known = listProviders(settings).map(({ name }) => name);
  if (settings.provider && !known.includes(settings.provider)) {
    settings.notices.push(`Ignored \`provider: ${settings.provider}\`; the providers are ${known.join(', ')}.`);
  }
  return settings;
}
