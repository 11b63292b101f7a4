import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { readNativeArgs } from '../native-args.ts';
import type { LaunchPlan, LaunchRequest } from '../provider.ts';
import { extensionSource } from './extension.ts';

const CONVERSATION_OPTIONS = [
  '--continue',
  '-c',
  '--resume',
  '-r',
  '--session',
  '--session-id',
  '--fork',
  '--no-session',
];
const EXTENSION_FILE = 'baton.mjs';

export function plan(request: LaunchRequest): LaunchPlan {
  const { options, prompt } = readNativeArgs(request, 'pi', CONVERSATION_OPTIONS);
  const { resume } = request;
  const nativeId = resume?.nativeId ?? randomUUID();
  return {
    args: [
      // Given only the id of a conversation that began in a subfolder, pi would offer to fork it.
      ...(resume ? ['--session', resume.logPath ?? nativeId] : ['--session-id', nativeId]),
      ...['--extension', join(request.launchDir, EXTENSION_FILE)],
      ...options,
      // Even after `--`, a word that begins with @ names a file.
      ...(prompt ? ['--', prompt.replace(/^@/, ' @')] : []),
    ],
    env: {},
    files: { [EXTENSION_FILE]: extensionSource(request) },
    nativeId,
  };
}
