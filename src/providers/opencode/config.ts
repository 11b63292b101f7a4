import { applyEdits, type JSONPath, modify } from 'jsonc-parser';
import { BatonError } from '../../domain/errors.ts';
import { MCP_SERVER } from '../provider.ts';

export const CONFIG_VARIABLE = 'OPENCODE_CONFIG_CONTENT';

/** Adds baton's plugin and server to the user's own value. It is edited as text, since it may hold comments. */
export function launchConfig(own: string | undefined, pluginUrl: string, mcpCommand: string[]): string {
  const set = (text: string, path: JSONPath, value: unknown): string => applyEdits(text, modify(text, path, value, {}));
  try {
    const withPlugin = set(own?.trim() || '{}', ['plugin', -1], pluginUrl);
    // The server inherits OpenCode's environment.
    return set(withPlugin, ['mcp', MCP_SERVER], { type: 'local', command: mcpCommand, enabled: true });
  } catch (cause) {
    const hint = 'Make it a JSON object in which `plugin` is a list and `mcp` an object, or unset it.';
    throw new BatonError('bad_input', `baton cannot add its own settings to ${CONFIG_VARIABLE}.`, hint, { cause });
  }
}
