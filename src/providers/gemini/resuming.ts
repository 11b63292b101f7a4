import { statSync } from 'node:fs';
import { parseRecord } from '../log/record.ts';

/** A resume sets this to the size of the conversation's log, a colon, and its path. */
const RESUMING_VARIABLE = 'BATON_GEMINI_RESUMING';
const PATIENCE_MS = 30_000;
const POLL_MS = 20;

function sizeOf(logPath: string): number | undefined {
  return statSync(logPath, { throwIfNoEntry: false })?.size;
}

export function resumingEnv(logPath: string): Record<string, string> {
  return { [RESUMING_VARIABLE]: `${sizeOf(logPath)}:${logPath}` };
}

/**
 * Gemini sends a prompt from its arguments without waiting for the conversation that it resumes, and logs that turn where
 * no resume finds it. It does wait for this hook, and it adds to the log once that is loaded.
 */
export async function holdPrompt(input: string): Promise<void> {
  const [, size, logPath] = /^(\d+):(.*)$/s.exec(process.env[RESUMING_VARIABLE] ?? '') ?? [];
  if (!logPath || parseRecord(input)?.hook_event_name !== 'BeforeAgent') return;
  const deadline = Date.now() + PATIENCE_MS;
  while (sizeOf(logPath) === Number(size) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
