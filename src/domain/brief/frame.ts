import { describeBranchChange, driftWarnings } from '../drift.ts';
import { LIMIT_PHRASES } from '../limit.ts';
import { restoreWarnings } from '../restore.ts';
import { describeEnd } from '../session.ts';
import { clip, count, oneLine } from '../text.ts';
import { ago } from '../time.ts';
import type { BriefFacts } from './facts.ts';
import type { Omission } from './fit.ts';
import { describeWorktree } from './worktree-sections.ts';

const TITLE_LENGTH = 120;
const MAX_LOG_PROBLEMS = 3;

/** A log knows more than a session's exit code does, unless that session came after it. */
function describePrevious({ previous, logs, now }: BriefFacts): string {
  const turn = logs.turns.at(-1);
  const last = turn?.events.findLast(({ type }) => type !== 'tokens' && type !== 'unfinished');
  const at = last?.at ?? turn?.at;
  const watched = previous && previous.status !== 'adopted' && (!at || !previous.endedAt || previous.endedAt >= at);
  if (turn && at && last?.type === 'limit' && (!watched || previous.startedAt <= at)) {
    const reset = last.resetsAt ? ` (it resets at ${last.resetsAt})` : '';
    return `${turn.transcript.label} worked last and ${LIMIT_PHRASES[last.kind]} ${ago(at, now)}${reset}.`;
  }
  if (turn && at && !watched) return `${turn.transcript.label} worked last, ${ago(at, now)}.`;
  if (!previous) return 'No earlier session is recorded.';
  return `${previous.label} worked last and ${describeEnd(previous)}${previous.endedAt ? ` ${ago(previous.endedAt, now)}` : ''}.`;
}

/** What a reader should hear before trusting the rest. */
export function warningsOf({ drift, branchAccepted, logs, now, restores, known }: BriefFacts): string[] {
  const branch = drift.branch && describeBranchChange(drift.branch);
  return [
    ...(branch ? [branchAccepted ? branch : `${branch} Stop and ask the user before you change anything.`] : []),
    ...restoreWarnings(restores, now, known?.briefedAt),
    ...driftWarnings(drift, now),
    ...logs.problems.slice(-MAX_LOG_PROBLEMS),
  ];
}

export function opening(facts: BriefFacts): string {
  const scope = facts.known
    ? 'You have worked on this task before: this holds the standing rules and what changed since you left.'
    : 'Agents take turns on this task, and it is your turn.';
  return [
    `# baton brief for task ${facts.task.id}: ${clip(oneLine(facts.task.title), TITLE_LENGTH)}`,
    `${scope} It was made at ${facts.now.slice(0, 16)}Z and overrides any earlier brief.`,
    'Where sources disagree, trust the files, then Git, then verified checks, then the journal, then history.',
    ...(facts.task.ticket ? [`Its ticket is ${clip(oneLine(facts.task.ticket), TITLE_LENGTH)}.`] : []),
    describePrevious(facts),
    clip(describeWorktree(facts.worktree), 400),
    ...warningsOf(facts).map((warning) => `Warning: ${warning}`),
    '',
  ].join('\n');
}

export function describeOmission({ noun, plural, dropped, cut }: Omission): string {
  return [dropped > 0 && count(dropped, noun, plural), cut > 0 && `the end of ${count(cut, noun, plural)}`]
    .filter(Boolean)
    .join(', ');
}

export function closing({ tools }: BriefFacts, omissions: readonly Omission[]): string {
  const fetch =
    tools === 'mcp'
      ? "Call baton's `get_handoff_context` tool with `full: true` to read it all, or `search_history` to search the conversations."
      : 'Run `baton handoff preview --full` to read it all, or `baton session search <words>` to search the conversations.';
  const report =
    tools === 'mcp'
      ? `Keep the journal as you go, with baton's MCP tools: set_current_work, add_remaining, mark_completed, record_issue, create_checkpoint, record_decision.
When the user states a standing rule, record it with record_decision (kind "rule"): conversations get deleted, the journal stays.`
      : `Keep the journal as you go: \`baton task update\` takes --work, --add-remaining, --add-completed, --add-issue and --add-decision.
When the user states a standing rule, record it with --add-constraint: conversations get deleted, the journal stays.`;
  const leftOut =
    omissions.length > 0 ? `\n## Left out\n${omissions.map(describeOmission).join(', ')}. ${fetch}\n` : '';
  return `${leftOut}\n## Reporting\n${report}\n`;
}
