import { Box } from 'ink';
import type { ReactElement } from 'react';
import { type EmptyState, emptyLines } from '../components/empty-state.ts';
import { type Line, span } from '../components/line.ts';
import { inside, Panel } from '../components/panel.tsx';
import { clamp } from '../components/scroll.ts';
import { reads } from '../store/reads.ts';
import { activeTask, taskName } from './actions/task.ts';
import { checkLines, checkSummary } from './parts/check-lines.ts';
import { LOGS_OFF, logsAreOff, outsideConversation } from './parts/conversations.ts';
import { foundLines } from './parts/found-lines.ts';
import { activityLines, changeLines, lastSessionLines, providerLines, standingLines } from './parts/overview-lines.ts';
import type { Screen, ScreenProps } from './screen.ts';
import { NO_TASK, taskBindings } from './task-bindings.ts';

const TWO_COLUMNS = 76;
const SMALLEST_PANEL = 5;
const LEAST_CHANGES = 3;
const RESULTS_KEY: Line = [span('T', 'title'), span(' details', 'muted')];

function welcome(tasks: number, logsOff: boolean): EmptyState {
  return {
    heading: tasks > 0 ? 'No task is active here' : 'Switch coding agents mid-task and lose nothing',
    text: `A task keeps the goal, your rules and what was decided, for whichever agent is next.${logsOff ? `\n${LOGS_OFF}` : ''}`,
    keys: [
      ['N', 'start a task'],
      ...(tasks > 0 ? [['2', 'pick up an earlier one'] as const] : []),
      ['x', 'hand one to an agent'],
      ['c', 'checkpoint the working tree'],
      ['?', 'see every key'],
    ],
  };
}

function TaskColumn({ dashboard, width, height, alone }: ScreenProps & { alone: boolean }): ReactElement {
  const { task, counts } = dashboard.cache.now(reads.overview);
  const room = inside({ width, height });
  if (!task) {
    const conversation = outsideConversation(dashboard);
    const lines = conversation
      ? foundLines(dashboard, conversation, room)
      : emptyLines(welcome(counts.tasks, logsAreOff(dashboard)), room);
    const title = conversation ? 'A conversation to continue' : 'Welcome';
    return <Panel width={width} height={height} title={title} lines={lines} focused={!!conversation} />;
  }

  const share = height < 3 * SMALLEST_PANEL ? 0 : Math.max(SMALLEST_PANEL, Math.floor(height * 0.4));
  const standing = standingLines(task, { width: room.width, height: room.height - share });
  const taskHeight = share ? Math.max(SMALLEST_PANEL, standing.length + 2) : height;
  const rest = { width, height: height - taskHeight };
  const note = alone ? checkSummary(dashboard) : undefined;
  const activity = (): Line[] => activityLines(task, dashboard.cache.now(reads.recent, task.id), inside(rest));
  return (
    <Box flexDirection="column">
      <Panel width={width} height={taskHeight} title={taskName(task)} lines={standing} note={note} focused />
      {share > 0 && <Panel {...rest} title="Activity" lines={activity()} />}
    </Box>
  );
}

function SideColumn({ dashboard, width, height }: ScreenProps): ReactElement {
  const providers = providerLines(dashboard, { width: width - 4, height: Math.max(2, Math.floor(height / 2) - 2) });
  const top = { width, height: Math.min(providers.length + 2, height - SMALLEST_PANEL) };
  const checks = checkLines(dashboard, {
    width: width - 4,
    height: Math.max(1, height - top.height - 2 - LEAST_CHANGES),
  });
  const second = { width, height: checks.length + 2 };
  const left = height - top.height - second.height;
  const session = lastSessionLines(dashboard, {
    width: width - 4,
    height: Math.min(left - LEAST_CHANGES, Math.ceil(left / 2)) - 2,
  });
  const middle = { width, height: session.length > 0 ? session.length + 2 : 0 };
  const rest = { width, height: left - middle.height };
  return (
    <Box flexDirection="column">
      <Panel {...top} title="Providers" lines={providers} />
      <Panel {...second} title="Checks" lines={checks} note={checks.length > 1 ? RESULTS_KEY : undefined} />
      {session.length > 0 && <Panel {...middle} title="Last session" lines={session} />}
      {rest.height > 2 && <Panel {...rest} title="Uncommitted" lines={changeLines(dashboard, inside(rest))} />}
    </Box>
  );
}

function View({ dashboard, width, height }: ScreenProps): ReactElement {
  const side = width < TWO_COLUMNS ? 0 : clamp(Math.round(width * 0.34), 29, 56);
  return (
    <Box>
      <TaskColumn dashboard={dashboard} width={width - side} height={height} alone={side === 0} />
      {side > 0 && <SideColumn dashboard={dashboard} width={side} height={height} />}
    </Box>
  );
}

export const overview: Screen = {
  id: 'overview',
  title: 'Overview',
  View,
  bindings: [
    ...taskBindings(activeTask),
    {
      keys: ['enter'],
      description: "Read the active task's whole journal",
      hint: 'journal',
      obstacle: (dashboard) => (activeTask(dashboard) ? undefined : NO_TASK),
      run: (dashboard) => {
        dashboard.view.reveal('tasks', String(activeTask(dashboard)?.id));
        dashboard.view.show('tasks');
        dashboard.view.move({ focus: 'preview' });
      },
    },
  ],
};
