import { spawn } from 'node:child_process';
import { createHash, type Hash } from 'node:crypto';
import { once } from 'node:events';

export interface StoredObject {
  hash: string;
  /** False when it is missing, unreadable, or not what its hash says. */
  sound: boolean;
  /** Kept for a sound tree only. */
  tree?: Buffer;
}

interface Reading {
  digest: Hash;
  /** Counts the line break that follows the content. */
  left: number;
  parts?: Buffer[];
}

/** Stops after the first object that Git garbles, since nothing after it can be trusted. */
async function* readUntilGarbled(env: NodeJS.ProcessEnv, hashes: readonly string[]): AsyncGenerator<StoredObject> {
  const git = spawn('git', ['cat-file', '--batch'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  await once(git, 'spawn');
  git.stdin.on('error', () => {}).end(hashes.map((hash) => `${hash}\n`).join(''));
  let [index, header] = [0, ''];
  let reading: Reading | undefined;
  try {
    for await (let bytes of git.stdout as AsyncIterable<Buffer>) {
      while (bytes.length > 0) {
        if (reading) {
          const content = bytes.subarray(0, reading.left - 1);
          const used = Math.min(bytes.length, reading.left);
          reading.digest.update(content);
          reading.parts?.push(content);
          reading.left -= used;
          bytes = bytes.subarray(used);
          if (reading.left > 0) continue;
          const hash = hashes[index++] as string;
          if (reading.digest.digest('hex') !== hash) return yield { hash, sound: false };
          yield { hash, sound: true, tree: reading.parts && Buffer.concat(reading.parts) };
          reading = undefined;
        } else {
          const end = bytes.indexOf('\n') + 1 || bytes.length;
          header += bytes.toString('latin1', 0, end);
          bytes = bytes.subarray(end);
          if (!header.endsWith('\n')) continue;
          const [, type, size] = header.trimEnd().split(' ');
          header = '';
          if (size === undefined) yield { hash: hashes[index++] as string, sound: false };
          else {
            const digest = createHash('sha1').update(`${type} ${size}\0`);
            reading = { digest, left: Number(size) + 1, parts: type === 'tree' ? [] : undefined };
          }
        }
      }
    }
    // Git dies on some kinds of damage, at the object that has it.
    if (index < hashes.length) yield { hash: hashes[index] as string, sound: false };
  } finally {
    git.kill();
  }
}

/** Reads each object and checks it against its hash, in bounded memory, however damaged the others are. */
export async function* readObjects(env: NodeJS.ProcessEnv, hashes: readonly string[]): AsyncGenerator<StoredObject> {
  for (let done = 0; done < hashes.length; ) {
    for await (const object of readUntilGarbled(env, hashes.slice(done))) {
      done++;
      yield object;
    }
  }
}
