// Prints the table of docs/speed.md, row by row.
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { options } from './options.ts';
import { ROWS } from './rows.ts';
import { NODE, setUpUser } from './user.ts';

const unknown = options.names.find((start) => !ROWS.some(({ name }) => name.startsWith(start)));
if (unknown) {
  console.error(`No row starts with "${unknown}". The rows are: ${ROWS.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}
const rows = ROWS.filter(
  ({ name }) => options.names.length === 0 || options.names.some((start) => name.startsWith(start)),
);

setUpUser();
const version = String(execFileSync(NODE, ['--version'])).trim();
const kept = Object.keys(options.keptEnv).map((name) => `, ${name} set`);
console.log(
  `Node ${version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, ${options.runs} runs${kept.join('')}.\n`,
);
console.log('| Row | What | Measured | Budget | Met |\n|---|---|---|---|---|');
for (const { name, what, measure } of rows) {
  const { measured, budget, met } = await measure();
  console.log(`| ${name} | ${what} | ${measured} | ${budget} | ${met ? 'yes' : 'no'} |`);
}
