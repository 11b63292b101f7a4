import type { Results } from '../../core/checks/results.ts';
import type { Overview } from '../../core/project/overview.ts';
import { providerLabel } from '../../core/providers/label.ts';
import type { RepoStatus } from '../../domain/repo.ts';
import { describeEnd } from '../../domain/session.ts';
import { count, oneLine } from '../../domain/text.ts';
import { type Lines, paint } from '../output.ts';
import { describeCheck, describeObserved } from './check.ts';
import { cell, fields, since } from './layout.ts';
import { describeRepo } from './repo.ts';

const OBSERVED_SHOWN = 3;

export function statusView(
  project: { name: string; git: boolean },
  overview: Overview,
  repo: RepoStatus | null,
  { verified, observed, reported }: Results,
): Lines {
  const { task, running, checkpoint } = overview;
  const session = running ?? overview.session;
  const place = repo ? describeRepo(repo) : project.git ? 'Git state unknown' : 'plain folder';
  const heading = `${paint('bold', oneLine(project.name))}  ${place}`;
  const results = {
    Verified: verified.map(describeCheck).join('\n'),
    Observed: observed.slice(0, OBSERVED_SHOWN).map(describeObserved).join('\n'),
    Reported: reported && `${cell(reported.text)} (${reported.author}, ${since(reported.createdAt)})`,
  };
  if (!task) return [heading, ...fields(results), 'No task is active. Start one with `baton task start "<title>"`.'];
  const { work, remaining, done, issues } = task.progress;
  const steps = remaining.length + done.length;
  return [
    heading,
    ...fields({
      Task: `#${task.id} ${task.title}`,
      'Done when': task.doneWhen && cell(task.doneWhen),
      Now: work && cell(work.text),
      Next: remaining[0] && cell(remaining[0].text),
      Steps: steps > 0 && `${done.length} of ${steps} done`,
      Issues: issues.length > 0 && `${count(issues.length, 'open issue')}`,
      ...results,
      Session: session
        ? `#${session.id} ${providerLabel(session.provider)} ${describeEnd(session)}, started ${since(session.startedAt)}`
        : 'none yet; `baton switch <provider>` starts one',
      Checkpoint: checkpoint && `#${checkpoint.id} ${checkpoint.kind}, ${since(checkpoint.createdAt)}`,
    }),
  ];
}
