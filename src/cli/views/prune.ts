import type { PruneOutcome, PrunePlan } from '../../core/checkpoints/prune.ts';
import { count, oneLine } from '../../domain/text.ts';
import type { Lines } from '../output.ts';
import { since } from './layout.ts';

function megabytes(bytes: number): string {
  return `${(bytes / 1024 / 1024).toFixed(1)} MB`;
}

function keptLine({ kept, retention }: PrunePlan): string {
  const asked = retention.manual ? '' : ' Manual, safety and imported ones go only with --manual.';
  return `That leaves ${kept}. The first and last of each session and task always stay.${asked}`;
}

export function prunePlanView(plan: PrunePlan): Lines {
  const { removed, bytes } = plan;
  const kinds = [...new Set(removed.map(({ kind }) => kind))].map((kind) => {
    const all = removed.filter((one) => one.kind === kind);
    const [oldest, newest] = [all.at(-1), all[0]].map((one) => one && `#${one.id} (${since(one.createdAt)})`);
    return `  ${all.length} ${kind}: ${oldest === newest ? oldest : `between ${oldest} and ${newest}`}`;
  });
  return [
    `Pruning removes ${count(removed.length, 'checkpoint')} and packs the store, now ${megabytes(bytes)}.`,
    ...kinds,
    keptLine(plan),
  ];
}

export function prunedView(outcome: PruneOutcome): Lines {
  const { removed, freedBytes, backup } = outcome;
  return [
    `Removed ${count(removed.length, 'checkpoint')} and freed ${megabytes(freedBytes)}.`,
    keptLine(outcome),
    backup && `Their rows, without the files, are in ${oneLine(backup)}`,
  ];
}
