import { describeEnd } from '../session.ts';
import { clip, count, oneLine } from '../text.ts';
import { ago } from '../time.ts';
import type { BriefFacts } from './facts.ts';
import type { Omission } from './fit.ts';
import { describeWorktree } from './worktree-sections.ts';

const TITLE_LENGTH = 120;

function describePrevious({ previous, now }: BriefFacts): string {
  if (!previous) return 'No earlier session is recorded.';
  const when = previous.endedAt ? ` ${ago(previous.endedAt, now)}` : '';
  return `${previous.label} worked last and ${describeEnd(previous)}${when}.`;
}

export function opening(facts: BriefFacts): string {
  return `# baton brief for task ${facts.task.id}: ${clip(oneLine(facts.task.title), TITLE_LENGTH)}
Agents take turns on this task, and it is your turn. This brief (${facts.now}) replaces any earlier one.
Where sources disagree, trust the files, then Git, then verified checks, then this journal, then history.
${describePrevious(facts)}
${clip(describeWorktree(facts.worktree), 400)}
`;
}

export function describeOmission({ noun, dropped, cut }: Omission): string {
  return [dropped > 0 && count(dropped, noun), cut > 0 && `the end of ${count(cut, noun)}`].filter(Boolean).join(', ');
}

export function closing({ tools }: BriefFacts, omissions: readonly Omission[]): string {
  const fetch =
    tools === 'mcp'
      ? "Call baton's `get_handoff_context` tool with `full: true` to read it all."
      : 'Run `baton handoff preview --full` to read it all.';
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
