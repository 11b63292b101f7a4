import { Decompress } from 'fzstd';
import type { LogFile } from './file.ts';
import { isPauseDue, pause } from './pace.ts';

/** Small, because a few bytes can stand for a whole block. */
const STEP = 1024;
/** So much is kept behind the last read. Going further back starts again from the top. */
const KEPT = 16 * 1024 * 1024;

/** A Zstandard file as its plain bytes, with no copy on disk. A damaged one ends where the damage begins. */
export function decompress(source: LogFile): LogFile {
  let blocks: Uint8Array[];
  let start: number;
  let end: number;
  let consumed: number;
  let ended: boolean;
  let stream: Decompress;

  function restart(): void {
    [blocks, start, end, consumed, ended] = [[], 0, 0, 0, false];
    stream = new Decompress((block) => {
      blocks.push(block);
      end += block.length;
    });
  }

  function step(position: number): void {
    while (blocks[0] && start + blocks[0].length < position - KEPT) start += blocks.shift()?.length ?? 0;
    const input = new Uint8Array(source.read(consumed, STEP));
    consumed += input.length;
    ended = input.length < STEP;
    try {
      stream.push(input, ended);
    } catch {
      ended = true;
    }
  }

  restart();
  return {
    read(position: number, length: number): Buffer {
      if (position < start) restart();
      while (!ended && end < position + length) step(position);
      const parts: Uint8Array[] = [];
      let from = position - start;
      for (const block of blocks) {
        if (from < block.length && from + length > 0) parts.push(block.subarray(Math.max(from, 0), from + length));
        from -= block.length;
      }
      return Buffer.concat(parts);
    },

    async reach(position: number): Promise<void> {
      if (position < start) restart();
      while (!ended && end < position) {
        step(position);
        if (isPauseDue()) await pause();
      }
    },

    close: () => source.close(),
  };
}
