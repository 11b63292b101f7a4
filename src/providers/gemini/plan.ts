import { randomUUID } from 'node:crypto';
import { relative } from 'node:path';
import { BatonError } from '../../domain/errors.ts';
import { insideTest } from '../log/discover.ts';
import { readNativeArgs } from '../native-args.ts';
import type { LaunchPlan, LaunchRequest } from '../provider.ts';
import { asContextFile, CONTEXT_FILE } from './context-file.ts';
import { projectFolderOf, readProjectRoot } from './folders.ts';
import { OPENED_VARIABLE } from './hook.ts';
import { resumingEnv } from './resuming.ts';

const CONVERSATION_OPTIONS = ['--resume', '-r', '--session-id', '--session-file'];

export function plan(request: LaunchRequest): LaunchPlan {
  const { options, prompt } = readNativeArgs(request, 'gemini', CONVERSATION_OPTIONS);
  if (request.resume && prompt && !request.connected) {
    throw new BatonError(
      'bad_input',
      'Gemini CLI would send the prompt before it has loaded the conversation.',
      'Resume without a prompt and type it there, or run `baton mcp setup gemini` first.',
    );
  }
  const nativeId = request.resume?.nativeId ?? randomUUID();
  const cwd = findStart(request);
  return {
    args: [
      ...[request.resume ? '--resume' : '--session-id', nativeId],
      // Gemini splits this at commas, which the folders above the project may have.
      ...['--include-directories', relative(cwd, request.launchDir)],
      ...options,
      ...(prompt ? [`--prompt-interactive=${prompt}`] : []),
    ],
    env: { [OPENED_VARIABLE]: nativeId, ...(request.resume?.logPath && resumingEnv(request.resume.logPath)) },
    files: { [CONTEXT_FILE]: asContextFile(request.brief) },
    nativeId,
    cwd,
  };
}

/** Gemini finds a conversation only from the folder that it was started in. */
function findStart({ root, resume }: LaunchRequest): string {
  const origin = resume?.logPath && readProjectRoot(projectFolderOf(resume.logPath));
  return origin && insideTest(root)(origin) ? origin : root;
}
