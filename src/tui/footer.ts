import { type KeyHint, keyHints } from '../../components/key-hints.ts';
import { type Line, lineCells, span, spread } from '../../components/line.ts';
import { editorLine } from '../../components/line-editor.ts';
import type { Binding } from '../../screens/screen.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { LAST_KEYS } from './keymap.ts';
import { keyLabel } from './keys.ts';
import { topLayer } from './layers.ts';

const toHint = ({ keys: [key = ''], hint = '' }: Binding): KeyHint => ({ key: keyLabel(key), label: hint });

/** The keys that would do something now, as many as fit. */
export function footerLine(dashboard: Dashboard, width: number): Line {
  const { bindings, field } = topLayer(dashboard);
  const usable = [...new Set(bindings)].filter(({ hint, obstacle }) => hint && !obstacle?.(dashboard));
  const isLast = (binding: Binding): boolean => LAST_KEYS.includes(binding);
  const first = usable.filter((binding) => !isLast(binding));
  const hints = keyHints(first.map(toHint), usable.filter(isLast).map(toHint), width - 2);
  if (!field || dashboard.dialog.getState()) return [span(' '), ...hints];
  return spread([span(' / ', 'title'), ...editorLine(field.editor, width - lineCells(hints) - 6)], hints, width - 1);
}
