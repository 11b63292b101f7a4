import { createStore, type StoreApi } from 'zustand/vanilla';
import { type Editor, editorOf } from '../components/line-editor.ts';
import type { Size } from '../components/panel.tsx';

export type ScreenId = 'overview' | 'tasks' | 'repo' | 'history' | 'brief' | 'jobs' | 'providers';

/** Where the user is on one screen. It is kept while another screen shows. */
export interface Place {
  /** The key finds the item again after a refresh; the index stands in once the item is gone. */
  cursor: { key: string | null; index: number };
  focus: 'list' | 'preview';
  zoomed: boolean;
  top: number;
  left: number;
  filter: Editor;
}

/** What the last frame had room for, which is how far a key may scroll. */
export interface Extent {
  listRows: number;
  previewRows: number;
  previewLength: number;
}

export interface View {
  screen: ScreenId;
  places: Partial<Record<ScreenId, Place>>;
  /** Whether keys go to the filter. */
  filtering: boolean;
  /** Whether a session's preview is what was said in it, instead of what it changed. */
  transcripts: boolean;
  /** What a checkpoint is compared with: the marked one, the working tree, or else the one before it. */
  against: number | 'worktree' | null;
  /** The runs of turns that are open, each by its oldest checkpoint. */
  unfolded: readonly number[];
  /** Of the plan that would undo this dashboard's last restore, just after it. */
  undoDigest?: string;
}

export interface ViewSlice extends StoreApi<View> {
  /** Written while drawing, so they are not state: changing them must not draw again. */
  window: Size;
  extent: Extent;
  place(screen?: ScreenId): Place;
  move(change: Partial<Place>, screen?: ScreenId): void;
  /** Notes which item the cursor is drawn on, without drawing again. */
  settle(cursor: Place['cursor']): void;
  show(screen: ScreenId): void;
  /** Puts a screen's cursor on an item, whatever its filter was. */
  reveal(screen: ScreenId, key: string): void;
}

const START: Place = {
  cursor: { key: null, index: 0 },
  focus: 'list',
  zoomed: false,
  top: 0,
  left: 0,
  filter: editorOf(),
};

export function createView(): ViewSlice {
  const store = createStore<View>(() => ({
    screen: 'overview',
    places: {},
    filtering: false,
    transcripts: false,
    against: null,
    unfolded: [],
  }));
  const place: ViewSlice['place'] = (screen = store.getState().screen) => store.getState().places[screen] ?? START;
  const move: ViewSlice['move'] = (change, screen = store.getState().screen) =>
    store.setState(({ places }) => ({ places: { ...places, [screen]: { ...place(screen), ...change } } }));
  return {
    ...store,
    window: { width: 80, height: 24 },
    extent: { listRows: 1, previewRows: 1, previewLength: 0 },
    place,
    move,
    settle: (cursor) => {
      const { places, screen } = store.getState();
      places[screen] = { ...place(), cursor };
    },
    show: (screen) => store.setState({ screen, filtering: false }),
    reveal: (screen, key) => move({ ...START, cursor: { key, index: 0 } }, screen),
  };
}
