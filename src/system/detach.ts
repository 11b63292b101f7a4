import { selfCommand } from './self.ts';

/** The word after `hook` that starts a chore. */
export const DETACHED = '--detached';

export type Chore = 'turn' | 'tidy';

/** Starts a chore in a baton of its own, which nobody waits for or hears from. */
export function detach(chore: Chore, root: string): void {
  const { spawn } = process.getBuiltinModule('node:child_process');
  const [node = '', ...args] = selfCommand();
  spawn(node, [...args, 'hook', DETACHED, chore, root], { detached: true, stdio: 'ignore' })
    // A later turn or checkpoint starts it again.
    .on('error', () => {})
    .unref();
}
