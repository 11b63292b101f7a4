import { providerLabel } from '../../core/providers/label.ts';
import type { Handoff } from '../../domain/handoff.ts';
import { type Lines, paint } from '../output.ts';
import { fields, since, table } from './layout.ts';

export function describeDelivery({ status, deliveredBy }: Handoff): string {
  if (status === 'delivered') return `delivered by ${deliveredBy === 'mcp' ? 'MCP' : deliveredBy}`;
  if (status === 'offered') return 'offered as a file';
  return status === 'prepared' ? 'prepared, not served yet' : 'missed: the session ended before it was served';
}

export function handoffListView(handoffs: Handoff[]): Lines {
  return table(
    ['ID', 'TASK', 'FROM', 'TO', 'STATUS', 'BYTES', 'MADE'],
    handoffs.map(({ id, taskId, fromProvider, toProvider, status, bytes, createdAt }) => [
      id,
      taskId,
      fromProvider ?? '-',
      toProvider,
      status,
      bytes,
      since(createdAt),
    ]),
    'No handoffs. `baton switch <provider>` makes one.',
  );
}

export function handoffView(handoff: Handoff): Lines {
  const { id, taskId, fromProvider, fromSessionId, toProvider, toSessionId, bytes, createdAt, note } = handoff;
  return [
    paint('bold', `Handoff #${id}`),
    ...fields({
      Task: `#${taskId}`,
      From: fromProvider && `${providerLabel(fromProvider)}, session #${fromSessionId}`,
      To: `${providerLabel(toProvider)}, session #${toSessionId}`,
      Made: `${since(createdAt)} (${createdAt})`,
      Brief: `${bytes} bytes, ${describeDelivery(handoff)}`,
      Note: note,
    }),
  ];
}
