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

/** What a preview or a dry run should say of a conversation that a real launch would adopt or ask about. */
export function describeSubject({ adoption, outside }: Subject, choice: OutsideChoice | undefined): string[] {
  if (adoption) return [describeAdoption(adoption, 'planned')];
  if (!outside || choice) return [];
  return [`Not included, until you attach it with --outside attach: ${describeConversation(outside)}`];
}
