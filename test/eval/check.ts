import { countTurns, type Scenario } from './scenario.ts';
import { holds } from './score.ts';

export const BUDGET = 16_000;
const FACT_BYTES = 3000;
const LONG_TURNS = 150;

/** Why a scenario would give a score that means nothing. `logs` is the text of its log files. */
export function findFlaws(scenario: Scenario, logs: string): string[] {
  const { facts, withdrawn, secrets, steps } = scenario;
  const planted = [...facts, ...withdrawn].map(({ text }) => text);
  const filler = [...new Set(scenario.filler)].join('\n');
  const factText = facts.map(({ text }) => text).join('\n');
  const userText = steps.map((step) => (step.type === 'user' || step.type === 'mid-turn' ? step.text : '')).join('');
  const flaws: string[] = [];

  for (const text of [...planted, ...secrets.map(({ value }) => value)]) {
    // A tool's arguments are JSON inside JSON.
    const once = asJson(text);
    if (!logs.includes(once) && !logs.includes(asJson(once))) flaws.push(`the log lacks "${text}"`);
  }
  for (const text of planted) if (filler.includes(text)) flaws.push(`filler repeats "${text}"`);
  for (const { kind, text, withdrawnBy } of withdrawn) {
    if (holds(factText, text)) flaws.push(`"${text}" is both withdrawn and part of a fact`);
    const needsCorrection = kind === 'old-rule' || kind === 'old-plan';
    if (needsCorrection !== (withdrawnBy !== undefined)) {
      flaws.push(`"${text}" ${needsCorrection ? 'needs a' : 'takes no'} numbered correction`);
    }
  }
  if (facts.length === 0) flaws.push('it plants no fact');
  if (Buffer.byteLength(factText) >= FACT_BYTES) flaws.push(`its facts take ${FACT_BYTES} bytes or more`);
  if (countTurns(scenario) >= LONG_TURNS && Buffer.byteLength(userText) <= BUDGET) {
    flaws.push("it is long, yet all of the user's words fit in a brief");
  }
  return flaws;
}

function asJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
