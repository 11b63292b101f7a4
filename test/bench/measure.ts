import { options } from './options.ts';
import { timeNode } from './programs.ts';

export interface Result {
  measured: string;
  budget: string;
  met: boolean;
}

/** Does the action once and returns its milliseconds. */
export type Sample = () => number | Promise<number>;

export function percentile(values: number[], rank: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1] as number;
}

/** Takes turns between two actions, so that a busy moment slows both. The first turn only warms caches. */
async function interleave(action: Sample, reference: Sample, runs: number) {
  const turns: [number, number][] = [];
  for (let turn = 0; turn <= runs; turn++) turns.push([await reference(), await action()]);
  const median = (side: 0 | 1) =>
    percentile(
      turns.slice(1).map((times) => times[side]),
      50,
    );
  return { referenceMs: median(0), ms: median(1) };
}

export async function compare(action: Sample, reference: Sample, budget: number, runs = options.runs): Promise<Result> {
  const { ms, referenceMs } = await interleave(action, reference, runs);
  const ratio = ms / referenceMs;
  const measured = `${ratio.toFixed(2)}x (${ms.toFixed(0)} / ${referenceMs.toFixed(0)} ms)`;
  return { measured, budget: `${budget}x`, met: ratio <= budget };
}

export function againstNode(action: Sample, budget: number, runs?: number): Promise<Result> {
  return compare(action, () => timeNode(['-e', '0']), budget, runs);
}

export function atMost(value: number, budget: number, unit: string): Result {
  return { measured: `${value.toFixed(1)} ${unit}`, budget: `${budget} ${unit}`, met: value <= budget };
}
