import type { NativeRow } from '../../core/conversations/list.ts';
import type { Hit } from '../../core/conversations/search.ts';
import { providerLabel } from '../../core/providers/label.ts';
import type { LogLine } from '../../domain/log/lines.ts';
import { clip } from '../../domain/text.ts';
import { type Lines, paint, type Style } from '../output.ts';
import { fields, indented, since } from './layout.ts';

const ROLE_STYLES: Partial<Record<LogLine['role'], Style>> = { user: 'cyan', agent: 'green', notice: 'yellow' };
const ROLE_WIDTH = 9;
const REQUEST_LENGTH = 1000;

export function conversationView(conversation: NativeRow & { firstRequest: string }): Lines {
  const { id, provider, nativeId, taskId, startedAt, updatedAt, logPath, firstRequest } = conversation;
  return [
    paint('bold', `${providerLabel(provider)}'s conversation ${id}`),
    ...fields({
      Task: taskId === null ? `none; \`baton session adopt ${id}\` makes one` : `#${taskId}`,
      Started: `${since(startedAt)} (${startedAt})`,
      Updated: since(updatedAt),
      Conversation: nativeId,
      Log: logPath,
      Request: clip(firstRequest, REQUEST_LENGTH),
    }),
  ];
}

export function logLineView({ role, text }: LogLine): Lines {
  const label = paint(ROLE_STYLES[role] ?? 'dim', role.padEnd(ROLE_WIDTH));
  return [role === 'user' && '', label + indented(text, ' '.repeat(ROLE_WIDTH))];
}

export function hitsView(hits: Hit[]): Lines {
  if (hits.length === 0) return ["Nothing in the task's conversations matches."];
  return hits.flatMap(({ role, provider, turn, at, text }, index) => [
    `${paint('bold', `${index + 1}.`)} ${paint(ROLE_STYLES[role] ?? 'dim', role)} ${paint('dim', `${provider}, turn ${turn}${at ? `, ${since(at)}` : ''}`)}`,
    `   ${indented(text, '   ')}`,
  ]);
}
