import { type ConfigValue, inlineToml } from '../config/inline-toml.ts';

/** Sets one key of Codex's configuration for one launch. */
export function configArgs(key: string, value: ConfigValue): string[] {
  return ['-c', `${key}=${inlineToml(value)}`];
}
