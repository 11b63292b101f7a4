import { BatonError } from '../domain/errors.ts';
import { clip, oneLine } from '../domain/text.ts';
import { antigravity } from './antigravity/antigravity.ts';
import { claude } from './claude/claude.ts';
import { codex } from './codex/codex.ts';
import { copilot } from './copilot/copilot.ts';
import { gemini } from './gemini/gemini.ts';
import { opencode } from './opencode/opencode.ts';
import { pi } from './pi/pi.ts';
import type { Provider } from './provider.ts';

// Hooks load this file, so an adapter imports what starts a process only when it is about to.
export const PROVIDERS: readonly Provider[] = [claude, codex, antigravity, gemini, pi, opencode, copilot];

export function findProvider(name: string, among: readonly Provider[] = PROVIDERS): Provider {
  const provider = among.find((candidate) => candidate.name === name.toLowerCase());
  if (provider) return provider;
  const hint = `Choose one of: ${among.map((known) => known.name).join(', ')}.`;
  throw new BatonError('unknown_provider', `There is no provider named "${clip(oneLine(name), 40)}".`, hint);
}
