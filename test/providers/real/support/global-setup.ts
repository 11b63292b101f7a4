import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { hookLine } from '../../../../src/providers/hook-format.ts';
import { findProvider } from '../../../../src/providers/registry.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** The only folder on the tests' PATH. */
    toolsDir: string;
    loopbackOnly: boolean;
  }
}

const PACKAGES = {
  '@anthropic-ai/claude-code': findProvider('claude').testedVersion,
  '@openai/codex': findProvider('codex').testedVersion,
};
const SYSTEM_TOOLS = 'sh bash env git cat ls grep sed head tr cut uname dirname basename sleep stty ps'.split(' ');
const UNSHARE = ['unshare', '-rn', 'sh', '-c', 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"', 'sh'];

export default function setup(project: TestProject) {
  const installed = installProviders();
  const toolsDir = mkdtempSync(join(tmpdir(), 'baton-tools-'));
  for (const name of ['claude', 'codex']) symlinkSync(join(installed, name), join(toolsDir, name));
  for (const name of SYSTEM_TOOLS) symlinkSync(locate(name), join(toolsDir, name));
  symlinkSync(process.execPath, join(toolsDir, 'node'));
  project.provide('toolsDir', toolsDir);
  project.provide('loopbackOnly', isolateWorkers(toolsDir));
  return () => rmSync(toolsDir, { recursive: true });
}

/** About 700 MB, so it is kept for the next run. */
function installProviders(): string {
  const folder = join(tmpdir(), `baton-providers-${process.getuid?.()}-${Object.values(PACKAGES).join('-')}`);
  const marker = join(folder, 'installed');
  if (!existsSync(marker)) {
    console.log(`Installing the provider CLIs in ${folder}`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const manifest = { private: true, dependencies: PACKAGES, allowScripts: { '@anthropic-ai/claude-code': true } };
    writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
    execFileSync('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund'], { cwd: folder, stdio: 'inherit' });
    writeFileSync(marker, '');
  }
  return join(folder, 'node_modules/.bin');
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
  writeFileSync(wrapper, `#!/bin/sh\nexec ${hookLine([...UNSHARE, process.execPath])} "$@"\n`, { mode: 0o755 });
  process.execPath = wrapper;
  return true;
}
