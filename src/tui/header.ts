import { joinLines, type Line, lineCells, span, spread, truncate } from '../../components/line.ts';
import { noticeLines } from '../../components/notice-lines.ts';
import { tabs } from '../../components/tabs.ts';
import { stopwatch } from '../../screens/parts/check-run-page.ts';
import { outsideConversation } from '../../screens/parts/conversations.ts';
import { muted, sessionLength } from '../../screens/parts/labels.ts';
import { lastLimit, limitPhrase, limitStory, resetTime } from '../../screens/parts/limits.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Notice } from '../../store/notice.ts';
import { reads } from '../../store/reads.ts';
import { providerLabel } from '../core/providers/label.ts';
import { type RepoStatus, shortHash } from '../domain/repo.ts';
import { describeEnd } from '../domain/session.ts';
import { ago } from '../domain/time.ts';
import { now } from '../system/clock.ts';
import { currentScreen, SCREENS } from './keymap.ts';

function gitParts({ branch, head, ahead, behind, operation, changes }: RepoStatus): Line[] {
  const name = span(branch ?? `detached at ${shortHash(head ?? '')}`, 'accent');
  return [
    [name, span(ahead ? ` ↑${ahead}` : ''), span(behind ? ` ↓${behind}` : '')],
    operation ? [span(`! ${operation}`, 'warning')] : [],
    changes.length > 0 ? [span(`${changes.length} changed`)] : muted('clean'),
  ];
}

function titleLine({ project, cache }: Dashboard, width: number): Line {
  const { value: status, error } = cache.later(reads.status);
  const { running } = cache.now(reads.overview);
  const git = status ? gitParts(status) : error ? [[span('× no answer from Git', 'bad')]] : [];
  const left = joinLines([[span(' baton', 'title')], [span(project.location.name, 'strong')], ...git]);
  const agent = running
    ? [span(`● ${providerLabel(running.provider)} ${sessionLength(running)}`, 'agent')]
    : muted(width < 76 ? '' : 'no agent running');
  return spread(left, agent, width - 1);
}

interface Advice {
  situation: string;
  /** For a window that would cut the situation short. */
  gist?: string;
  key: string;
  effect: string;
  urgent?: boolean;
}

/** The one thing to do next. */
function advise(dashboard: Dashboard): Advice {
  const { task, running, session } = dashboard.cache.now(reads.overview);
  const run = dashboard.checkRun.isRunning() ? dashboard.checkRun.getState() : null;
  if (run) {
    const situation = `Checking ${run.commands[run.checks.length]?.name ?? ''} ${stopwatch(run.seconds)}.`;
    return { situation, key: 't', effect: 'watch it, Ctrl+C cancels' };
  }
  if (running)
    return { situation: `${providerLabel(running.provider)} is at work here.`, key: '3', effect: 'watch its changes' };
  const outside = outsideConversation(dashboard);
  if (!task && !outside) return { situation: 'No task is active.', key: 'N', effect: 'start one' };
  const choices = dashboard.cache.later(reads.choices).value;
  const best = choices?.find((choice) => choice.best);
  if (choices && !best)
    return { situation: 'No provider is installed.', key: 'x', effect: 'copy the brief for any agent' };
  const last = outside ?? session;
  if (!last)
    return { situation: 'No agent has had this task yet.', key: 'x', effect: best ? `start ${best.label}` : 'start' };

  const name = providerLabel(last.provider);
  const limit = lastLimit(dashboard);
  const effect = best?.limit ? 'all are limited' : best ? `continue in ${best.label}` : 'continue';
  const onward = { key: 'x', effect, urgent: limit !== undefined };
  if (task && outside) {
    const situation = limit
      ? `${name} ${limitPhrase(limit)} outside this task.`
      : `A newer ${name} conversation is outside this task.`;
    return { ...onward, situation };
  }
  if (limit) {
    const gist = `${name} ${limit.resetsAt ? `is back ${resetTime(limit.resetsAt)}` : limitPhrase(limit)}.`;
    return { ...onward, situation: `${name} ${limitStory(limit)}.`, gist };
  }
  if ('nativeId' in last) return { ...onward, situation: `${name} worked here ${ago(last.updatedAt, now())}.` };
  return { ...onward, situation: `${name} ${describeEnd(last)}${last.endedAt ? ` ${ago(last.endedAt, now())}` : ''}.` };
}

/** No notice takes its place: the files are in a state that nobody chose. */
function restoreAlarm({ cache }: Dashboard): Advice | undefined {
  const restore = cache.later(reads.interrupted).value;
  const situation = `Interrupted restore of checkpoint ${restore?.checkpointId}.`;
  return restore && { situation, key: 'R', effect: 'finish or undo', urgent: true };
}

function comparisonAdvice({ view }: Dashboard): Advice | undefined {
  const { screen, against } = view.getState();
  if (screen !== 'history' || against === null) return undefined;
  const other = against === 'worktree' ? 'the files as they are now' : `checkpoint ${against}; move to another`;
  return { situation: `Comparing with ${other}.`, key: 'Esc', effect: 'stop' };
}

/** The key stays in view however narrow the window is. */
function adviceLine({ situation, gist, key, effect, urgent }: Advice, width: number): Line {
  const mark = urgent ? span('! ', 'warning') : span('› ', 'accent');
  const action = [span('  '), span(key, 'title'), span(` ${effect}`)];
  const room = width - lineCells(action);
  const text = gist && lineCells([mark, span(situation)]) > room ? gist : situation;
  return [...truncate([mark, span(text)], room), ...action];
}

function fittedNotice({ kind, text }: Notice, width: number, rows: number): Line[] {
  const lines = noticeLines(kind, text, width, rows + 1);
  if (lines.length <= rows) return lines;
  return [...noticeLines(kind, text, width, rows - 1), [span('  M', 'title'), span(' read the rest')]];
}

/** The title, the tabs, and what just happened or else what to do next. */
export function headerLines(dashboard: Dashboard, width: number): Line[] {
  const notice = dashboard.notice.getState();
  const noticeRows = Math.floor(dashboard.view.window.height / 4);
  const alarm = restoreAlarm(dashboard);
  const advice = alarm ?? (notice ? undefined : (comparisonAdvice(dashboard) ?? advise(dashboard)));
  const status = [
    ...(advice ? [adviceLine(advice, width - 2)] : []),
    ...(notice ? fittedNotice(notice, width - 2, noticeRows) : []),
  ];
  const titles = SCREENS.map(({ title }) => title);
  return [
    titleLine(dashboard, width),
    tabs(titles, SCREENS.indexOf(currentScreen(dashboard)), width),
    ...status.map((line) => [span(' '), ...line]),
  ];
}
