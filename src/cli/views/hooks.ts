import type { HookChange } from '../../core/hooks/change.ts';
import { describeHookState, type HookState } from '../../domain/hook-state.ts';
import { printable } from '../../domain/text.ts';
import { type Lines, paint, type Style } from '../output.ts';
import { fields } from './layout.ts';

const DIFF_STYLES: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'cyan' };

export function hookStatesView(states: HookState[]): Lines {
  return fields(Object.fromEntries(states.map((state) => [state.provider, describeHookState(state)])));
}

export function editsView(edits: HookChange['edits']): Lines {
  return edits
    .flatMap(({ diff }) => printable(diff).split('\n'))
    .map((line) => paint(DIFF_STYLES[line.charAt(0)] ?? 'dim', line));
}

export function hookChangesView(changes: HookChange[], dryRun: boolean): Lines {
  if (!changes.some(({ changed }) => changed)) return ['Nothing to change.', ...hookStatesView(changes)];
  if (dryRun) return [...editsView(changes.flatMap(({ edits }) => edits)), 'A dry run: nothing was changed.'];
  const edited = changes.some(({ edits }) => edits.length > 0);
  return [...hookStatesView(changes), edited && 'Agents that are running now may need a restart.'];
}
