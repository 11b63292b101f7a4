import { PROVIDERS } from '../../providers/registry.ts';

/** "Claude Code" for `claude`. Any other name, such as `user`, stands as it is. */
export function providerLabel(name: string): string {
  return PROVIDERS.find((provider) => provider.name === name)?.label ?? name;
}
