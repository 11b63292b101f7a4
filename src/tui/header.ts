import { joinLines, type Line, span, spread } from '../../components/line.ts';
import { noticeLines } from '../../components/notice-lines.ts';
import { tabs } from '../../components/tabs.ts';
import { muted, sessionLength } from '../../screens/parts/labels.ts';
import type { Dashboard } from '../../store/dashboard.ts';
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

function advice(situation: string, key: string, effect: string): Line {
  return [span('› ', 'accent'), span(`${situation}  `), span(key, 'title'), span(` ${effect}`)];
}

/** The one thing to do next. */
function guidance({ cache }: Dashboard): Line {
  const { task, running, session } = cache.now(reads.overview);
  if (running) return advice(`${providerLabel(running.provider)} is at work here.`, '3', 'watch its changes');
  if (!task) return advice('No task is active.', 'N', 'start one');
  const choices = cache.later(reads.choices).value;
  const best = choices?.find((choice) => choice.best);
  if (choices && !best) return advice('No provider is installed.', 'x', 'copy the brief for any agent');
  if (!session) return advice('No agent has had this task yet.', 'x', best ? `start ${best.label}` : 'start');
  const when = session.endedAt ? ` ${ago(session.endedAt, now())}` : '';
  const situation = `${providerLabel(session.provider)} ${describeEnd(session)}${when}.`;
  return advice(situation, 'x', best ? `continue in ${best.label}` : 'continue');
}

/** The title, the tabs, and what just happened or else what to do next. */
export function headerLines(dashboard: Dashboard, width: number): Line[] {
  const notice = dashboard.notice.getState();
  const status = notice ? noticeLines(notice.kind, notice.text, width - 2) : [guidance(dashboard)];
  const titles = SCREENS.map(({ title }) => title);
  return [
    titleLine(dashboard, width),
    tabs(titles, SCREENS.indexOf(currentScreen(dashboard)), width),
    ...status.map((line) => [span(' '), ...line]),
  ];
}
