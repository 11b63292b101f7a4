import type { Location } from '../domain/location.ts';
import { git, inWorktree, settingFlags, tryGit } from './command.ts';
import { DURABLY } from './quarantine.ts';
import { storeEnv } from './store.ts';

/** Copies into the store those of the objects that the user's repository has: whatever was committed or staged. */
export async function refillFromRepository(location: Location, storeDir: string, hashes: string[]): Promise<void> {
  // A partial clone would ask its remote for the rest.
  const there = [...inWorktree(location), ...settingFlags(['protocol.allow=never'])];
  const { stdout } = await tryGit([...there, 'cat-file', '--batch-check'], { input: `${hashes.join('\n')}\n` });
  const held = stdout.toString().match(/^\w{40}(?= (blob|tree) )/gm);
  if (!held) return;
  const pack = await git([...there, 'pack-objects', '-q', '--window=0', '--stdout'], { input: `${held.join('\n')}\n` });
  await git([...DURABLY, 'unpack-objects', '-q'], { env: storeEnv(storeDir), input: pack.stdout });
}
