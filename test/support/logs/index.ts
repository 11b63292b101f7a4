import { AntigravityLog } from './antigravity.ts';
import { ClaudeLog } from './claude.ts';
import { CodexLog } from './codex.ts';
import { CopilotLog } from './copilot.ts';
import { GeminiLog } from './gemini.ts';
import { OpenCodeLog } from './opencode.ts';
import { PiLog } from './pi.ts';
import type { LogOptions, LogWriter } from './writer.ts';

export type { LogOptions, LogWriter };

const WRITERS = {
  claude: ClaudeLog,
  codex: CodexLog,
  antigravity: AntigravityLog,
  gemini: GeminiLog,
  pi: PiLog,
  opencode: OpenCodeLog,
  copilot: CopilotLog,
};

export type LogProvider = keyof typeof WRITERS;
export const LOG_PROVIDERS = Object.keys(WRITERS) as LogProvider[];
/** Those whose log is a file of its own, with a record on each line. */
export const LINE_LOG_PROVIDERS: LogProvider[] = LOG_PROVIDERS.filter((name) => name !== 'opencode');

/** `createLog('claude', { home, cwd }).user('Fix it').run('npm test', 1, 'FAIL').save().path` */
export function createLog(provider: LogProvider, options: LogOptions): LogWriter {
  return new WRITERS[provider](options);
}
