// Scores briefs over the model-labelled scenarios, and fails when they fall short. See README.md.
import { parseArgs } from 'node:util';
import { loadScenarios } from './load.ts';
import { formatTables, listFailures, listMisses, type Result } from './report.ts';
import { runScenario } from './run.ts';

const { values, positionals } = parseArgs({
  options: { verbose: { type: 'boolean' }, show: { type: 'string' } },
  allowPositionals: true,
});
const all = loadScenarios();
const wanted = values.show ? [values.show] : positionals;
const unknown = wanted.find((word) => !all.some(({ name, set }) => word === name || word === set));
if (unknown) {
  console.error(`No set or scenario is called "${unknown}". There are: ${all.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}

const results: Result[] = [];
for (const scenario of all) {
  if (wanted.length === 0 || wanted.includes(scenario.name) || wanted.includes(scenario.set)) {
    results.push(await runScenario(scenario));
  }
}

if (values.show) {
  for (const { text } of results) console.log(text);
} else {
  console.log(formatTables(results));
  const misses = values.verbose ? listMisses(results) : [];
  if (misses.length > 0) console.log(`\n${misses.join('\n')}`);
  const failures = listFailures(results);
  if (failures.length > 0) {
    console.error(`\n${failures.join('\n')}${values.verbose ? '' : '\nTo list each miss: npm run eval -- --verbose'}`);
    process.exitCode = 1;
  }
}
