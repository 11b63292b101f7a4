import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { shellLine } from '../../../../src/domain/text.ts';
import { CLIS } from './clis.ts';
import { linkCli } from './install.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** Holds the system's tools, and in `clis/` a folder for each provider's program. */
    toolsDir: string;
    loopbackOnly: boolean;
  }
}

const SYSTEM_TOOLS = 'sh bash env git cat ls grep sed head tr cut uname dirname basename sleep stty ps'.split(' ');
const UNSHARE = ['unshare', '-rn', 'sh', '-c', 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"', 'sh'];

export default function setup(project: TestProject) {
  const toolsDir = mkdtempSync(join(tmpdir(), 'baton-tools-'));
  for (const name of process.env.BATON_TEST_PROVIDERS?.split(',') ?? Object.keys(CLIS)) {
    const binDir = join(toolsDir, 'clis', name);
    mkdirSync(binDir, { recursive: true });
    linkCli(name, binDir);
  }
  for (const name of SYSTEM_TOOLS) symlinkSync(locate(name), join(toolsDir, name));
  symlinkSync(process.execPath, join(toolsDir, 'node'));
  project.provide('toolsDir', toolsDir);
  project.provide('loopbackOnly', isolateWorkers(toolsDir));
  return () => rmSync(toolsDir, { recursive: true });
}

function locate(tool: string): string {
  return execFileSync('sh', ['-c', `command -v ${tool}`], { encoding: 'utf8' }).trim();
}

/** Workers are forked from `process.execPath`. A wrapper there gives each one, and all it starts, loopback only. */
function isolateWorkers(toolsDir: string): boolean {
  if (spawnSync(UNSHARE[0], [...UNSHARE.slice(1), 'true']).status !== 0) {
    console.warn('`unshare -rn` does not work here, so the provider CLIs run without a network namespace.');
    return false;
  }
  const wrapper = join(toolsDir, 'isolated-node');
  writeFileSync(wrapper, `#!/bin/sh\nexec ${shellLine([...UNSHARE, process.execPath])} "$@"\n`, { mode: 0o755 });
  process.execPath = wrapper;
  return true;
}
