import { dialogLimit, dialogWidth } from '../../components/overlay.tsx';
import type { Size } from '../../components/panel.tsx';
import { clamp, follow } from '../../components/scroll.ts';
import type { Binding } from '../../screens/screen.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Page, Pager } from '../../store/dialog.ts';
import { CLOSE, type Layer } from './dialog-keys.ts';

const SIDEWAYS = 8;
/** The border, and the rows of text that the pinned ones always leave. */
const LEAST_ROWS = 5;

export interface PagerLayout {
  page: Page;
  size: Size;
  /** The room for the lines that scroll. */
  rows: number;
  top: number;
}

export function layOutPager({ view: { window } }: Dashboard, pager: Pager): PagerLayout {
  const width = pager.large ? window.width : dialogWidth(window);
  const limit = dialogLimit(window);
  const whole = pager.page(width - 4);
  const page = { ...whole, above: whole.above?.slice(0, limit - LEAST_ROWS - (whole.below?.length ?? 0)) };
  const pinned = (page.above?.length ?? 0) + (page.below?.length ?? 0) + 2;
  const height = pager.large ? limit : Math.min(limit, pinned + page.lines.length);
  const [rows, total] = [height - pinned, page.lines.length];
  const top =
    pager.cursor === undefined ? clamp(pager.top, 0, total - rows) : follow(pager.top, pager.cursor, rows, total);
  return { page, size: { width, height }, rows, top };
}

export function pagerLayer(dashboard: Dashboard, pager: Pager): Layer {
  const { dialog } = dashboard;
  const { page, rows, top: inView } = layOutPager(dashboard, pager);
  const last = Math.max(0, page.lines.length - rows);
  const scroll = (by: number) => (): void => {
    if (pager.cursor !== undefined) {
      const cursor = clamp(pager.cursor + by, 0, page.lines.length - 1);
      dialog.open({ ...pager, cursor, top: follow(inView, cursor, rows, page.lines.length) });
      return;
    }
    const top = clamp(inView + by, 0, last);
    // At the end, it follows what is added.
    dialog.open({ ...pager, top: top === last ? Number.POSITIVE_INFINITY : top });
  };
  const slide = (by: number) => (): void => dialog.open({ ...pager, left: Math.max(0, pager.left + by) });
  const own = page.keys ?? [];
  const closing = [...CLOSE.keys, 'q', 'enter'].filter((key) => !own.some(({ keys }) => keys.includes(key)));
  const bindings: Binding[] = [
    ...own.map((key) => ({ ...key, description: key.hint, run: () => key.run(pager) })),
    { keys: ['down', 'j'], description: 'Down', hint: last > 0 ? 'down' : undefined, run: scroll(1) },
    { keys: ['up', 'k'], description: 'Up', hint: last > 0 ? 'up' : undefined, run: scroll(-1) },
    { keys: ['pagedown', ' ', 'ctrl+d'], description: 'Down a page', run: scroll(Math.max(1, rows - 1)) },
    { keys: ['pageup', 'ctrl+u'], description: 'Up a page', run: scroll(-Math.max(1, rows - 1)) },
    { keys: ['home', 'g'], description: 'To the top', run: scroll(-page.lines.length) },
    {
      keys: ['end', 'G'],
      description: 'To the end',
      hint: pager.top < last ? 'to the end' : undefined,
      run: scroll(page.lines.length),
    },
    { keys: ['right', 'l'], description: 'Right', run: slide(SIDEWAYS) },
    { keys: ['left', 'h'], description: 'Left', run: slide(-SIDEWAYS) },
    { ...CLOSE, keys: closing, hint: closing.includes('escape') ? CLOSE.hint : undefined },
  ];
  return { bindings };
}
