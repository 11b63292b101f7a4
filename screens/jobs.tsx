import type { ReactElement } from 'react';
import { type EmptyState, emptyLines } from '../components/empty-state.ts';
import { inside, Panel } from '../components/panel.tsx';
import type { Screen, ScreenProps } from './screen.ts';

const EMPTY: EmptyState = {
  heading: 'No jobs',
  text: 'A job is an agent at work in the background. For now, baton runs agents only in this terminal.',
  keys: [['x', 'hand the task to an agent']],
};

function View({ width, height }: ScreenProps): ReactElement {
  return <Panel width={width} height={height} title="Jobs" lines={emptyLines(EMPTY, inside({ width, height }))} />;
}

export const jobs: Screen = { id: 'jobs', title: 'Jobs', View, bindings: [] };
