import { writeText } from 'tinyclip';

/** `terminal`: the terminal was asked to copy (OSC 52), and never says whether it did. */
export type CopyRoute = 'system' | 'terminal';

export async function copyText(text: string): Promise<CopyRoute> {
  try {
    await writeText(text);
    return 'system';
  } catch {
    process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
    return 'terminal';
  }
}
