import { lineText } from '../components/line.ts';
import type { Moment } from '../src/core/project/history.ts';
import type { Session } from '../src/domain/session.ts';
import type { Dashboard } from '../store/dashboard.ts';
import { memoLast } from '../store/memo.ts';
import { reads } from '../store/reads.ts';
import { launch } from './actions/launch.ts';
import { type Listing, type ListRow, selection } from './listing.ts';
import { clockTime, dayName, heading, muted } from './parts/labels.ts';
import { momentPreview } from './parts/moment-preview.ts';
import { checkpointName, momentLine } from './parts/moments.ts';
import type { Screen } from './screen.ts';

function momentKey(moment: Moment): string {
  if (moment.type === 'session') return `session ${moment.session.id}`;
  return moment.type === 'handoff' ? `handoff ${moment.handoff.id}` : `checkpoint ${moment.checkpoint.id}`;
}

const toRows = memoLast((moments: Moment[]): ListRow<Moment>[] => {
  const rows: ListRow<Moment>[] = [];
  let dayStart = Number.POSITIVE_INFINITY;
  for (const moment of moments) {
    if (Date.parse(moment.at) < dayStart) {
      dayStart = new Date(moment.at).setHours(0, 0, 0, 0);
      rows.push({ label: () => heading(dayName(moment.at)) });
    }
    rows.push({ key: momentKey(moment), value: moment });
  }
  return rows;
});

const listing: Listing<Moment> = {
  title: 'History',
  share: 0.42,
  rows: ({ cache }) => toRows(cache.now(reads.history)),
  line: (moment, width) => [...muted(`${clockTime(moment.at)} `), ...momentLine(moment, width - 6)],
  text: (moment) => {
    const name = moment.type === 'checkpoint' ? checkpointName(moment.checkpoint) : lineText(momentLine(moment, 60));
    return `${momentKey(moment)} ${name}`;
  },
  preview: momentPreview,
  empty: () => ({
    heading: 'Nothing has happened yet',
    text: 'Sessions, handoffs and checkpoints line up here, each with what it changed.',
    keys: [
      ['c', 'take a checkpoint'],
      ['x', 'hand the task to an agent'],
    ],
  }),
};

function chosenSession(dashboard: Dashboard): Session | undefined {
  const moment = selection(dashboard, listing).item?.value;
  return moment?.type === 'session' ? moment.session : undefined;
}

export const history: Screen = {
  id: 'history',
  title: 'History',
  listing,
  bindings: [
    {
      keys: ['enter'],
      description: "Resume the session's conversation",
      hint: 'resume',
      obstacle: (dashboard) => {
        const session = chosenSession(dashboard);
        if (!session) return 'Put the cursor on a session (●) to resume it.';
        return session.status === 'running' ? `Session ${session.id} is still running.` : undefined;
      },
      run: (dashboard) => {
        const session = chosenSession(dashboard);
        if (!session) return;
        return launch(dashboard, {
          mode: 'resume',
          session: session.id,
          provider: session.provider,
          taskId: session.taskId,
        });
      },
    },
  ],
};
