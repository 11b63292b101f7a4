import { providerLabel } from '../../src/core/providers/label.ts';
import type { SessionOutcome } from '../../src/core/sessions/finish.ts';
import { describeEnd } from '../../src/domain/session.ts';
import { count } from '../../src/domain/text.ts';
import { sessionLength } from './labels.ts';
import { limitStory } from './limits.ts';

const NAMED_FILES = 3;

function describeChanges({ changes }: SessionOutcome): string {
  if (!changes) return 'What it changed is unknown.';
  if (changes.length === 0) return 'It changed no files.';
  const names = changes.slice(0, NAMED_FILES).map(({ path }) => path);
  return `It changed ${count(changes.length, 'file')}: ${names.join(', ')}${changes.length > NAMED_FILES ? ', …' : '.'}`;
}

/** How a session ended, and what it left. */
export function describeOutcome(outcome: SessionOutcome): string {
  const { session, limit } = outcome;
  const end = limit ? limitStory(limit) : `${describeEnd(session)} after ${sessionLength(session)}`;
  const { length } = session.entries;
  const written = length > 0 ? ` It wrote ${count(length, 'journal entry', 'journal entries')}.` : '';
  return `${providerLabel(session.provider)} ${end}. ${describeChanges(outcome)}${written}`;
}
