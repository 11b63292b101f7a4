// Kills the real command again and again, and checks its promises after each death. docs/recovery.md has the method.
import { parseArgs } from 'node:util';
import { Random } from '../eval/filler/random.ts';
import { SCENARIOS, type Trial } from './scenarios.ts';
import { type Fault, runVictim } from './victim.ts';
import { World } from './world.ts';
import { WRITERS, writeAtOnce } from './writers.ts';

/** From this many kills on, no step is left out. */
const FULL_RUN = 500;
const RANDOM_SHARE = 0.3;

const { values } = parseArgs({
  options: {
    kills: { type: 'string', default: String(FULL_RUN) },
    seed: { type: 'string', default: String(Date.now()) },
    only: { type: 'string', multiple: true },
    sabotage: { type: 'string' },
  },
});
const { seed, only, sabotage } = values;
const kills = Number(values.kills);
const known = [...Object.keys(SCENARIOS), 'writers'];
if (!(kills > 0) || only?.some((name) => !known.includes(name))) {
  console.error(`Usage: [--kills N] [--seed S] [--only ${known.join('|')}] [--sabotage transactions|commits]`);
  process.exit(2);
}
const names = Object.keys(SCENARIOS).filter((name) => only?.includes(name) ?? true);
const share = Math.ceil(kills / names.length);

/** A world in which something went wrong is kept, to be looked into. */
async function inWorld<Result>(what: string, work: (world: World) => Promise<Result>): Promise<Result> {
  const world = new World();
  const result = await work(world).catch((error) => {
    console.error(`FAULT in ${what}, seed ${seed}. The project is kept in ${world.root}\n`, error);
    process.exit(1);
  });
  world.remove();
  return result;
}

async function killScenario(name: string, world: World) {
  const random = new Random(`${seed} ${name}`);
  const attempt = async ({ command, check }: Trial, when: Fault) => {
    const fault = { ...when, wholeGroup: random.chance(50), sabotage };
    try {
      const outcome = await runVictim(world, command, fault);
      check(outcome, random);
      return outcome;
    } catch (cause) {
      throw new Error(`With ${JSON.stringify(fault)}`, { cause });
    }
  };

  // Every step is tried from the same state, so that its number means the same each time.
  const trial = await SCENARIOS[name](world);
  const reset = world.mark();
  reset();
  const { steps, tookMs } = await attempt(trial, {});
  const all = Array.from({ length: steps }, (_, index) => index + 1);
  const wanted = kills >= FULL_RUN ? steps : Math.min(steps, Math.floor(share * (1 - RANDOM_SHARE)));
  let atSteps = 0;
  for (let tried = 0; tried < wanted; tried++) {
    reset();
    atSteps += Number((await attempt(trial, { step: random.deal(all) })).killed);
  }

  // These follow one another in one project, so each meets what the ones before left behind.
  let atRandom = 0;
  while (atRandom < Math.max(share - atSteps, share * RANDOM_SHARE)) {
    // Node's own start-up takes about the first third, and changes nothing.
    const afterMs = Math.round((tookMs * (300 + random.below(700))) / 1000);
    atRandom += Number((await attempt(await SCENARIOS[name](world), { afterMs })).killed);
  }
  return { steps, atSteps, atRandom };
}

console.log(`Seed ${seed}`);
let total = 0;
for (const name of names) {
  const { steps, atSteps, atRandom } = await inWorld(name, (world) => killScenario(name, world));
  console.log(`${name.padEnd(12)} killed at ${atSteps} of ${steps} steps, and at ${atRandom} random moments`);
  total += atSteps + atRandom;
}
if (only?.includes('writers') ?? true) {
  const writes = await inWorld('writers', (world) => writeAtOnce(world, kills >= FULL_RUN ? 25 : 3));
  console.log(`${'writers'.padEnd(12)} ${writes} writes by ${WRITERS} at once, none refused or lost`);
}
console.log(`${total} kills, no fault.`);
