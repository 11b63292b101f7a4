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
console.log(`Node ${version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, ${options.runs} runs.\n`);

const kept = Object.keys(options.keptEnv).map((name) => `\`${name}\``);
const environments = ['Cleared environment', ...(kept.length > 0 ? [`With ${kept.join(', ')}`] : [])];
const printRow = (cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
const headings = ['Row', 'What', 'Budget', ...environments];
printRow(headings);
printRow(headings.map(() => '---'));
for (const { name, what, measure } of rows) {
  const { figures, budget } = await measure();
  const cells = figures.map(({ text, met }) => (met ? text : `${text} **over**`));
  printRow([name, what, budget, ...environments.map((_, index) => cells[index] ?? '')]);
}
