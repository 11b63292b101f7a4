import type { NativeConversation } from '../../domain/log/events.ts';
import { shortId } from '../../domain/session.ts';
import { clip, oneLine } from '../../domain/text.ts';
import { ago } from '../../domain/time.ts';
import { now } from '../../system/clock.ts';
import { providerLabel } from '../providers/label.ts';
import type { Adoption } from './adoption.ts';
import type { OutsideChoice, Subject } from './outside.ts';

const REQUEST_LENGTH = 160;

export function describeConversation({ provider, nativeId, updatedAt, firstRequest }: NativeConversation): string {
  const request = clip(oneLine(firstRequest.slice(0, 2 * REQUEST_LENGTH)), REQUEST_LENGTH);
  return `${providerLabel(provider)}'s conversation ${shortId(nativeId)} (${ago(updatedAt, now())}): "${request}"`;
}

export function describeAdoption({ conversation, task, makesTask }: Adoption, tense: 'done' | 'planned'): string {
  const verbs = makesTask
    ? { done: 'Made', planned: 'A switch would make' }
    : { done: 'Added to', planned: 'A switch would add to' };
  return `${verbs[tense]} task #${task.id}${makesTask ? ' from' : ''} ${describeConversation(conversation)}`;
}

export function describeOthers({ others = [] }: Subject): string[] {
  return others.map(
    (other) =>
      `Not included (\`baton session adopt ${shortId(other.nativeId)} --attach\` adds it): ${describeConversation(other)}`,
  );
}

/** What a preview or a dry run should say of the conversations that a real launch would adopt, ask about or leave. */
export function describeSubject(subject: Subject, choice: OutsideChoice | undefined): string[] {
  const { adoption, outside } = subject;
  return [
    ...(adoption ? [describeAdoption(adoption, 'planned')] : []),
    ...(outside && !choice
      ? [`Not included, until you attach it with --outside attach: ${describeConversation(outside)}`]
      : []),
    ...describeOthers(subject),
  ];
}
