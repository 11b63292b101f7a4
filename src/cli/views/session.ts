import { lastSeen, type SessionRow } from '../../core/conversations/list.ts';
import { providerLabel } from '../../core/providers/label.ts';
import type { SessionDetail } from '../../core/sessions/read.ts';
import type { FileChange } from '../../domain/repo.ts';
import { describeEnd, type Session } from '../../domain/session.ts';
import { duration } from '../../domain/time.ts';
import { type Lines, paint } from '../output.ts';
import { describeDelivery } from './handoff.ts';
import { fields, section, since, table } from './layout.ts';
import { changeLines } from './repo.ts';
import { entryLine } from './task.ts';

function length({ startedAt, endedAt }: Session): string | null {
  return endedAt && duration(Date.parse(endedAt) - Date.parse(startedAt));
}

function state(row: SessionRow): string {
  if (row.status !== 'ended') return row.status;
  if (row.limitKind) return 'limited';
  return row.signal ?? (row.exitCode ? `exit ${row.exitCode}` : 'ended');
}

export function sessionListView(rows: SessionRow[]): Lines {
  return [
    ...table(
      ['ID', 'TASK', 'PROVIDER', 'STATE', 'SEEN', 'TITLE'],
      rows.map((row) => [row.id, row.taskId ?? '-', row.provider, state(row), since(lastSeen(row)), row.title]),
      'No sessions. `baton switch <provider>` starts one.',
    ),
    rows.some(({ status }) => status === 'native') &&
      paint(
        'dim',
        'A native one was started without baton: `baton session adopt <id>`, or `baton resume --session <id>`.',
      ),
  ];
}

export function sessionView(session: SessionDetail & { changes: FileChange[] }): Lines {
  const current = session.conversations.at(-1);
  const earlier = session.conversations.slice(0, -1);
  return [
    paint('bold', `Session #${session.id}: ${providerLabel(session.provider)} ${describeEnd(session)}`),
    ...fields({
      Task: `#${session.taskId}`,
      Started: `${since(session.startedAt)} (${session.startedAt})`,
      Length: length(session),
      Conversation: current?.nativeId ?? 'none',
      Earlier: earlier.map(({ nativeId }) => nativeId).join('\n'),
      Log: current?.logPath,
      Brief: session.handoff && describeDelivery(session.handoff),
    }),
    ...section('Journal', session.entries.map(entryLine)),
    ...section('Files changed', changeLines(session.changes)),
  ];
}
