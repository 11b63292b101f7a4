export type ConfigValue = string | number | boolean | ConfigValue[] | { [key: string]: ConfigValue };

/** Sets one key of Codex's configuration for one launch. */
export function configArgs(key: string, value: ConfigValue): string[] {
  return ['-c', `${key}=${inlineToml(value)}`];
}

// TOML libraries write documents. Codex wants one value on one line.
export function inlineToml(value: ConfigValue): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(',')}]`;
  // JSON's escapes are TOML's too, but TOML also forbids a bare DEL.
  if (typeof value !== 'object') return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  const pairs = Object.entries(value).map(
    ([key, item]) => `${/^[\w-]+$/.test(key) ? key : inlineToml(key)}=${inlineToml(item)}`,
  );
  return `{${pairs.join(',')}}`;
}
