import type { Env, Provider } from '../../providers/provider.ts';
import type { Settings } from '../../system/settings.ts';

/** Where baton keeps things and finds logs, for a provider that filters its MCP servers' environment. */
export const FOLDER_VARIABLES: string[] = [
  'XDG_STATE_HOME',
  'XDG_CONFIG_HOME',
  'XDG_CACHE_HOME',
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'GEMINI_CLI_HOME',
  'COPILOT_HOME',
];

export function providerEnv(provider: Provider, settings: Settings): Env {
  return { ...process.env, ...settings.providers[provider.name]?.env };
}
