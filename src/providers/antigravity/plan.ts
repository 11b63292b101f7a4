import { readNativeArgs } from '../native-args.ts';
import type { LaunchPlan, LaunchRequest } from '../provider.ts';
import { pointerTo, THEN_WAIT } from './pointer.ts';

const CONVERSATION_OPTIONS = ['--conversation', '--continue', '-c'];

export function plan(request: LaunchRequest): LaunchPlan {
  const { resume, connected, launchDir, briefFile } = request;
  const { options, prompt } = readNativeArgs(request, 'antigravity', CONVERSATION_OPTIONS);
  const opening = connected ? prompt : `${pointerTo(briefFile)}\n\n${prompt || THEN_WAIT}`;
  return {
    args: [
      ...(resume ? ['--conversation', resume.nativeId] : []),
      // Antigravity asks before it reads outside its workspace.
      ...(connected ? [] : ['--add-dir', launchDir]),
      ...options,
      ...(opening ? [`--prompt-interactive=${opening}`] : []),
    ],
    env: {},
    files: {},
    nativeId: resume?.nativeId,
  };
}
