import type { Size } from '../../components/panel.tsx';
import type { Binding } from '../../screens/screen.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { filterLayer, formLayer, helpLayer, type Layer, menuLayer } from './dialog-keys.ts';
import { helpPage } from './help.ts';
import { currentScreen, GENERAL_KEYS, LAST_KEYS, listKeys, MAIN_KEYS, SCREEN_KEYS } from './keymap.ts';
import { pagerLayer } from './pager.ts';

export const SMALLEST_WINDOW: Size = { width: 60, height: 16 };

export function isTooSmall({ width, height }: Size): boolean {
  return width < SMALLEST_WINDOW.width || height < SMALLEST_WINDOW.height;
}

const QUIT_AT_ONCE: Binding = { keys: ['q', 'ctrl+c'], description: 'Quit', run: ({ terminal }) => terminal.quit() };

/** The top of the stack: the size notice, a dialog, the filter, or else the screen. It alone gets the keys. */
export function topLayer(dashboard: Dashboard): Layer {
  // Nothing may happen that the user cannot see.
  if (isTooSmall(dashboard.view.window)) return { bindings: [QUIT_AT_ONCE] };
  const dialog = dashboard.dialog.getState();
  if (dialog?.kind === 'form') return formLayer(dashboard, dialog);
  if (dialog?.kind === 'menu') return menuLayer(dashboard, dialog);
  if (dialog?.kind === 'help') return helpLayer(dashboard, dialog, helpPage(dashboard).lastTop);
  if (dialog?.kind === 'pager') return pagerLayer(dashboard, dialog);
  const screen = currentScreen(dashboard);
  if (dashboard.view.getState().filtering) return filterLayer(dashboard, listKeys(screen));
  return {
    bindings: [...MAIN_KEYS, ...screen.bindings, ...listKeys(screen), ...GENERAL_KEYS, ...SCREEN_KEYS, ...LAST_KEYS],
  };
}
