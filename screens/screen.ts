import type { ReactElement } from 'react';
import type { Size } from '../components/panel.tsx';
import type { Dashboard } from '../store/dashboard.ts';
import type { Outcome } from '../store/dialog.ts';
import type { ScreenId } from '../store/view.ts';
import type { Listing } from './listing.ts';

/** One row of the table behind dispatch, the footer, help, the palette and the key reference. */
export interface Binding {
  keys: string[];
  description: string;
  /** A word or two. Only a binding that has one appears in the footer. */
  hint?: string;
  /** Why it cannot run now. */
  obstacle?(dashboard: Dashboard): string | undefined;
  run(dashboard: Dashboard): Outcome;
}

export interface ScreenProps extends Size {
  dashboard: Dashboard;
}

export type Screen = { id: ScreenId; title: string; bindings: Binding[] } & (
  | { listing: Listing<unknown> }
  | { View(props: ScreenProps): ReactElement }
);
