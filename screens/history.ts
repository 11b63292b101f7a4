import type { Dashboard } from '../store/dashboard.ts';
import { adopt, askWhereItGoes } from './actions/adopt.ts';
import { launch } from './actions/launch.ts';
import { askToPin } from './actions/pin.ts';
import { activeTask } from './actions/task.ts';
import { checkpointBindings } from './checkpoint-bindings.ts';
import { type Listing, selection } from './listing.ts';
import { hitRows } from './parts/hits.ts';
import { type TimelineItem, timelineLine, timelinePreview, timelineRows, timelineText } from './parts/timeline.ts';
import type { Binding, Screen } from './screen.ts';

const listing: Listing<TimelineItem> = {
  title: 'History',
  share: 0.42,
  rows: timelineRows,
  line: timelineLine,
  text: timelineText,
  search: hitRows,
  preview: timelinePreview,
  leave: ({ view }) => view.setState({ against: null }),
  empty: () => ({
    heading: 'Nothing has happened yet',
    text: 'Conversations, sessions, handoffs and checkpoints line up here, each with what it changed.',
    keys: [
      ['c', 'take a checkpoint'],
      ['x', 'hand the task to an agent'],
    ],
  }),
};

function chosen(dashboard: Dashboard): TimelineItem | undefined {
  return selection(dashboard, listing).item?.value;
}

const RESUME: Binding = {
  keys: ['enter'],
  description: 'Resume the conversation',
  hint: 'resume',
  obstacle: (dashboard) => {
    const item = chosen(dashboard);
    if (item?.type === 'conversation') return undefined;
    if (item?.type !== 'session') return 'Put the cursor on a session (●) or a conversation (○) to resume it.';
    return item.session.status === 'running' ? `Session ${item.session.id} is still running.` : undefined;
  },
  run: (dashboard) => {
    const item = chosen(dashboard);
    if (item?.type === 'session') {
      const { id, provider, taskId } = item.session;
      return launch(dashboard, { mode: 'resume', session: id, provider, taskId });
    }
    if (item?.type !== 'conversation') return;
    const { nativeId, provider } = item.conversation;
    return askWhereItGoes(dashboard, item.conversation, activeTask(dashboard), (attach) =>
      launch(dashboard, { mode: 'resume', session: nativeId, provider, outside: attach ? 'attach' : 'new-task' }),
    );
  },
};

const ADOPT: Binding = {
  keys: ['a'],
  description: 'Adopt the conversation: attach it to the task, or make a task from it',
  hint: 'adopt',
  obstacle: (dashboard) =>
    chosen(dashboard)?.type === 'conversation' ? undefined : 'Put the cursor on a conversation (○) to adopt it.',
  run: (dashboard) => {
    const item = chosen(dashboard);
    if (item?.type !== 'conversation') return;
    return askWhereItGoes(dashboard, item.conversation, activeTask(dashboard), (attach) =>
      adopt(dashboard, item.conversation, attach),
    );
  },
};

const TRANSCRIPT: Binding = {
  keys: ['v'],
  description: "Show a session's transcript, or its changes again",
  hint: 'transcript',
  obstacle: (dashboard) => {
    const item = chosen(dashboard);
    const launched = item?.type === 'session' && item.session.status !== 'adopted';
    return launched ? undefined : 'Put the cursor on a session (●) that baton launched.';
  },
  run: ({ view }) => {
    view.setState(({ transcripts }) => ({ transcripts: !transcripts }));
    view.move({ top: 0, left: 0 });
  },
};

const PIN: Binding = {
  keys: ['P'],
  description: 'Pin the hit to the journal',
  hint: 'pin',
  obstacle: (dashboard) =>
    chosen(dashboard)?.type === 'hit' ? undefined : 'Search the logs with /, and put the cursor on a hit.',
  run: (dashboard) => {
    const item = chosen(dashboard);
    if (item?.type === 'hit') return askToPin(dashboard, item.hit);
  },
};

export const history: Screen = {
  id: 'history',
  title: 'History',
  listing,
  bindings: [RESUME, ADOPT, TRANSCRIPT, PIN, ...checkpointBindings(chosen)],
};
