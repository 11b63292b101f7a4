import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '15' },
    node: { type: 'string', default: process.execPath },
    command: { type: 'string' },
    'keep-env': { type: 'string', multiple: true, default: [] },
  },
});

/** docs/speed.md explains these. */
export const options = {
  names: positionals,
  runs: Number(values.runs),
  node: resolve(values.node),
  command: values.command && resolve(values.command),
  keptEnv: Object.fromEntries(values['keep-env'].map((name) => [name, process.env[name]])),
};
