import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** Tests that start the command need bundles of the current source. A front end that does not bundle fails its own tests. */
export default function setup() {
  spawnSync(process.execPath, [join(import.meta.dirname, '../../scripts/bundle.js')], { stdio: 'inherit' });
}
