import { ClaudeLog } from './claude.ts';
import { CodexLog } from './codex.ts';
import { CopilotLog } from './copilot.ts';
import type { LogOptions, LogWriter } from './writer.ts';

export type { LogOptions, LogWriter };

const WRITERS = { claude: ClaudeLog, codex: CodexLog, copilot: CopilotLog };

export type LogProvider = keyof typeof WRITERS;
export const LOG_PROVIDERS = Object.keys(WRITERS) as LogProvider[];

/** `createLog('claude', { home, cwd }).user('Fix it').run('npm test', 1, 'FAIL').save().path` */
export function createLog(provider: LogProvider, options: LogOptions): LogWriter {
  return new WRITERS[provider](options);
}
