import { providerLabel } from '../../core/providers/label.ts';
import type { DryRun } from '../../core/sessions/dry-run.ts';
import type { SessionOutcome } from '../../core/sessions/finish.ts';
import { describeOmission } from '../../domain/brief/frame.ts';
import { describeReset } from '../../domain/limit.ts';
import { describeEnd } from '../../domain/session.ts';
import { count, oneLine, shellLine } from '../../domain/text.ts';
import { now } from '../../system/clock.ts';
import { type Lines, paint } from '../output.ts';
import { fields, indented, section } from './layout.ts';
import { changeLines } from './repo.ts';

const CHANGES_SHOWN = 10;

export function noticeLines(notices: string[]): Lines {
  return notices.map((notice) => `${paint('yellow', '!')} ${oneLine(notice)}`);
}

export function dryRunView({ taskId, provider, resumes, cwd, argv, env, files, brief, notices }: DryRun): Lines {
  const leftOut = brief.omissions.map(describeOmission).join(', ');
  return [
    paint('bold', `Would start ${providerLabel(provider)} on task #${taskId}. Nothing was started or stored.`),
    ...fields({
      Conversation: resumes ? `resumes ${resumes}` : 'new',
      Folder: cwd,
      Command: shellLine(argv),
      Environment: Object.entries(env)
        .map(([name, value]) => `${name}=${value}`)
        .join('\n'),
      Brief: `${brief.bytes} bytes${leftOut && `; leaves out ${leftOut}`}`,
    }),
    ...Object.entries(files).flatMap(([name, content]) => section(name, [indented(content, '')])),
    ...noticeLines(notices),
  ];
}

export function outcomeView({ session, changes, notices, limit }: SessionOutcome): Lines {
  const exit = session.lastCheckpoint?.kind === 'exit' ? session.lastCheckpoint : undefined;
  const facts = [
    changes && `${count(changes.length, 'file')} changed`,
    count(session.entries.length, 'journal entry', 'journal entries'),
    exit && `checkpoint #${exit.id}`,
  ];
  const missed = session.handoff?.status === 'missed' ? ['The brief was never served in this session.'] : [];
  return [
    `${paint('bold', `${providerLabel(session.provider)} ${describeEnd(session)}`)}: ${facts.filter(Boolean).join(', ')}.`,
    limit?.resetsAt && `It is ${describeReset(limit, now())}.`,
    ...changeLines(changes ?? [], CHANGES_SHOWN),
    ...noticeLines([...missed, ...notices]),
  ];
}
