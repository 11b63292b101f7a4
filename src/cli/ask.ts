import { createInterface } from 'node:readline/promises';

/** One line from the user. Ctrl-C and Ctrl-D give an empty answer. */
export async function ask(question: string): Promise<string> {
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => reader.once('close', () => resolve('')));
  try {
    return (await Promise.race([reader.question(`${question} `).catch(() => ''), closed])).trim();
  } finally {
    reader.close();
  }
}
