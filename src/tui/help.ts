import { BLANK, fill, type Line, span } from '../../components/line.ts';
import { dialogLimit, dialogWidth } from '../../components/overlay.tsx';
import { inside, type Size } from '../../components/panel.tsx';
import { wrap } from '../../components/wrap.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { currentScreen, keyGroups } from './keymap.ts';
import { keyLabel } from './keys.ts';

const KEY_WIDTH = 15;

/** The keys of the current screen, and the box that they are shown in. */
export function helpPage(dashboard: Dashboard): { size: Size; lines: Line[]; lastTop: number } {
  const { window } = dashboard.view;
  const width = dialogWidth(window);
  const lines = keyGroups(currentScreen(dashboard))
    .flatMap(({ title, bindings }) => [
      BLANK,
      [span(title, 'strong')],
      ...bindings.flatMap(({ keys, description }) =>
        wrap(description, width - 4, { lead: fill([span(keys.map(keyLabel).join(' '), 'accent')], KEY_WIDTH) }),
      ),
    ])
    .slice(1);
  const size = { width, height: Math.min(lines.length + 2, dialogLimit(window)) };
  return { size, lines, lastTop: lines.length - inside(size).height };
}
