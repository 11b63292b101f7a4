import { editorOf, textOf } from '../components/line-editor.ts';
import { clamp } from '../components/scroll.ts';
import type { Dashboard } from '../store/dashboard.ts';
import { isItem, type Listing, nearestItem, selection } from './listing.ts';
import type { Binding } from './screen.ts';

const SIDEWAYS = 8;
const FAR = Number.MAX_SAFE_INTEGER;

function scroll({ view }: Dashboard, rows: number): void {
  const last = Math.max(0, view.extent.previewLength - view.extent.previewRows);
  view.move({ top: clamp(Math.min(view.place().top, last) + rows, 0, last) });
}

function back(dashboard: Dashboard, listing: Listing<unknown>): void {
  const { view } = dashboard;
  const { focus, filter } = view.place();
  if (focus === 'preview') view.move({ focus: 'list', zoomed: false, left: 0 });
  else if (textOf(filter)) view.move({ filter: editorOf() });
  else listing.leave?.(dashboard);
}

function moveCursor(dashboard: Dashboard, listing: Listing<unknown>, by: number): void {
  const { rows, index } = selection(dashboard, listing);
  const target = nearestItem(rows, index + by, Math.sign(by));
  const row = rows[target];
  if (isItem(row) && target !== index)
    dashboard.view.move({ cursor: { key: row.key, index: target }, top: 0, left: 0 });
}

/** The keys that every screen with a list and a preview shares. */
export function navigation(listing: Listing<unknown>): Binding[] {
  const step = (by: number) => (dashboard: Dashboard) =>
    dashboard.view.place().focus === 'list' ? moveCursor(dashboard, listing, by) : scroll(dashboard, by);
  const page = (direction: number) => (dashboard: Dashboard) => {
    const { listRows, previewRows } = dashboard.view.extent;
    const rows = dashboard.view.place().focus === 'list' ? listRows : previewRows;
    step(direction * Math.max(1, rows - 1))(dashboard);
  };
  const halfPage = (direction: number) => (dashboard: Dashboard) =>
    scroll(dashboard, direction * Math.ceil(dashboard.view.extent.previewRows / 2));
  const obstacle = (dashboard: Dashboard): string | undefined =>
    listing.rows(dashboard).some(isItem) ? undefined : 'There is nothing on this screen yet.';
  return [
    { keys: ['down', 'j'], description: 'Down', run: step(1) },
    { keys: ['up', 'k'], description: 'Up', run: step(-1) },
    { keys: ['pagedown'], description: 'Down a page', run: page(1) },
    { keys: ['pageup'], description: 'Up a page', run: page(-1) },
    { keys: ['home', 'g'], description: 'To the top', run: step(-FAR) },
    { keys: ['end', 'G'], description: 'To the bottom', run: step(FAR) },
    { keys: ['J', 'ctrl+d'], description: 'Scroll the preview down', run: halfPage(1) },
    { keys: ['K', 'ctrl+u'], description: 'Scroll the preview up', run: halfPage(-1) },
    {
      keys: ['right', 'l'],
      description: 'Into the preview, then scroll it right',
      run: ({ view }) =>
        view.move(view.place().focus === 'list' ? { focus: 'preview' } : { left: view.place().left + SIDEWAYS }),
    },
    {
      keys: ['left', 'h'],
      description: 'Scroll the preview left, then back to the list',
      run: ({ view }) =>
        view.move(view.place().left > 0 ? { left: view.place().left - SIDEWAYS } : { focus: 'list', zoomed: false }),
    },
    {
      keys: ['/'],
      description: listing.search ? "Filter the list, and search the task's logs" : 'Filter the list',
      hint: listing.search ? 'search' : 'filter',
      obstacle,
      run: ({ view }) => {
        view.move({ focus: 'list', zoomed: false });
        view.setState({ filtering: true });
      },
    },
    {
      keys: ['tab', 'shift+tab'],
      description: 'Move between the list and the preview',
      hint: 'pane',
      obstacle,
      run: ({ view }) => view.move({ focus: view.place().focus === 'list' ? 'preview' : 'list', zoomed: false }),
    },
    {
      keys: ['z'],
      description: 'Give the preview the whole window, or go back',
      hint: 'zoom',
      obstacle,
      run: ({ view }) =>
        view.move(view.place().zoomed ? { zoomed: false, focus: 'list' } : { zoomed: true, focus: 'preview' }),
    },
    {
      keys: ['escape'],
      description: 'Back to the list, or clear the filter',
      run: (dashboard) => back(dashboard, listing),
    },
  ];
}
