import { options } from './options.ts';
import { timeNode } from './programs.ts';
import { withKeptEnv } from './user.ts';

export interface Result {
  /** In a cleared environment, then with the kept variables if there are any. */
  figures: { text: string; met: boolean }[];
  budget: string;
}

/** Does the action once and returns its milliseconds. */
export type Sample = () => number | Promise<number>;

export function percentile(values: number[], rank: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1] as number;
}

/** Takes turns between the samples, so that a busy moment slows them all. The first turn only warms caches. */
async function interleave(samples: Sample[], runs: number) {
  const times = samples.map((): number[] => []);
  for (let turn = 0; turn <= runs; turn++) {
    for (const [index, sample] of samples.entries()) times[index]?.push(await sample());
  }
  return times.map((each) => percentile(each.slice(1), 50));
}

/** Each pair is a reference and an action. */
async function comparePairs(pairs: Sample[][], budget: number | undefined, runs: number): Promise<Result> {
  const medians = await interleave(pairs.flat(), runs);
  const figures = pairs.map((_, index) => {
    const [referenceMs = 0, ms = 0] = medians.slice(2 * index);
    const over = `${ms < referenceMs ? '-' : '+'} ${Math.abs(ms - referenceMs).toFixed(0)}`;
    const ratio = ms / referenceMs;
    return { text: `${ratio.toFixed(2)}x (${referenceMs.toFixed(0)} ${over} ms)`, met: ratio <= (budget ?? ratio) };
  });
  return { figures, budget: budget ? `${budget}x` : '' };
}

export function compare(action: Sample, reference: Sample, budget: number): Promise<Result> {
  return comparePairs([[reference, action]], budget, options.runs);
}

export function againstNode(action: Sample, budget?: number, runs = options.runs): Promise<Result> {
  const cleared = [() => timeNode(['-e', '0']), action];
  const kept = cleared.map((sample) => () => withKeptEnv(sample));
  return comparePairs(Object.keys(options.keptEnv).length > 0 ? [cleared, kept] : [cleared], budget, runs);
}

export function atMost(value: number, budget: number, unit: string, remark = ''): Result {
  return {
    figures: [{ text: `${value.toFixed(1)} ${unit}${remark}`, met: value <= budget }],
    budget: `${budget} ${unit}`,
  };
}
