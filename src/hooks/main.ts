import { readFileSync, writeFileSync } from 'node:fs';
import { answerHook } from '../core/handoffs/deliver.ts';
import { Project } from '../core/project/project.ts';
import { PROJECT_VARIABLE } from '../core/sessions/binding.ts';
import { asBatonError } from '../domain/errors.ts';
import { oneLine } from '../domain/text.ts';

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;

/** `baton hook <provider> <part>`. It fails open: whatever goes wrong, the provider carries on. */
export async function runHook([provider = '', part = '1']: string[]): Promise<void> {
  try {
    const dir = process.env[PROJECT_VARIABLE];
    if (!dir) return;
    const project = new Project(dir);
    // File descriptors, since loading Node's streams would take a tenth of the hook's time.
    const reply = (output: string): void => writeFileSync(STDOUT, output);
    await answerHook(project, { provider, part: Number(part), input: readFileSync(STDIN, 'utf8'), reply });
    project.close();
  } catch (error) {
    writeFileSync(STDERR, `baton: ${oneLine(asBatonError(error).message)}\n`);
  }
}
