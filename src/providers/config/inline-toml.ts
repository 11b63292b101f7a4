export type ConfigValue = string | number | boolean | ConfigValue[] | { [key: string]: ConfigValue };

/** TOML libraries write documents. This is one value on one line. */
export function inlineToml(value: ConfigValue): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(',')}]`;
  // JSON's escapes are TOML's too, but TOML also forbids a bare DEL.
  if (typeof value !== 'object') return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  const pairs = Object.entries(value).map(([key, item]) => `${tomlKey(key)}=${inlineToml(item)}`);
  return `{${pairs.join(',')}}`;
}

export function tomlKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : inlineToml(key);
}
