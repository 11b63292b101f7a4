import { BatonError } from '../domain/errors.ts';

/** Keeps anything but a hash, such as a flag, out of Git's arguments. */
export function requireHash(hash: string): string {
  if (/^[0-9a-f]{4,64}$/i.test(hash)) return hash;
  throw new BatonError('bad_input', `${JSON.stringify(hash)} is not a Git hash.`, 'Give 4 to 64 hexadecimal digits.');
}
