import { describeEnd } from '../../domain/session.ts';
import { providerLabel } from '../providers/label.ts';
import type { Abandoned, Recovered } from './reconcile.ts';

function nameSession({ session }: Abandoned): string {
  const unseen = session.status === 'lost' ? '' : ' but left no checkpoint';
  return `session #${session.id}: ${providerLabel(session.provider)} ${describeEnd(session)}${unseen}`;
}

export function describeAbandoned(abandoned: Abandoned): string {
  const files = abandoned.root ? `A checkpoint of ${abandoned.root} would be taken.` : 'Its worktree is gone.';
  return `Would recover ${nameSession(abandoned)}. ${files}`;
}

export function describeRecovered(recovered: Recovered): string {
  const { checkpoint, problem } = recovered;
  const files = checkpoint ? `Checkpoint #${checkpoint.id} holds the files.` : `No checkpoint was taken. ${problem}`;
  return `Recovered ${nameSession(recovered)}. ${files}`;
}
