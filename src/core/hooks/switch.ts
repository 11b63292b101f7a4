import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Provider } from '../../providers/provider.ts';
import { userStateDir } from '../../system/user-dirs.ts';

function markerPath({ name }: Provider): string {
  return join(userStateDir(), 'hooks-disabled', name);
}

/** Whether the user has silenced the installed hooks and server. A launch's own are not affected. */
export function isDisabled(provider: Provider): boolean {
  return existsSync(markerPath(provider));
}

export function setDisabled(provider: Provider, disabled: boolean): void {
  const marker = markerPath(provider);
  if (disabled) {
    mkdirSync(dirname(marker), { recursive: true, mode: 0o700 });
    writeFileSync(marker, '');
  } else rmSync(marker, { force: true });
}
