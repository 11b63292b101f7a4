import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shellLine } from '../../../../src/domain/text.ts';
import { findProvider } from '../../../../src/providers/registry.ts';
import { CLIS } from './clis.ts';

/** Puts a provider's program in `binDir`. An install takes hundreds of megabytes, so it is kept for the next run. */
export function linkCli(name: string, binDir: string): void {
  const { command, testedVersion } = findProvider(name);
  const { package: main, extraPackages } = CLIS[name];
  const packages = { [main]: testedVersion, ...extraPackages };
  const folder = join(tmpdir(), `baton-providers-${process.getuid?.()}`, [name, ...Object.values(packages)].join('-'));
  if (!existsSync(folder)) install(packages, folder);
  const [program, node] = [command, 'node'].map((file) => join(folder, 'node_modules/.bin', file));
  const link = join(binDir, command);
  if (extraPackages?.node) writeFileSync(link, `#!/bin/sh\nexec ${shellLine([node, program])} "$@"\n`, { mode: 0o755 });
  else symlinkSync(program, link);
}

/** The folder appears whole or not at all, so several runs can install at once. */
function install(packages: Record<string, string>, folder: string): void {
  console.log(`Installing ${Object.keys(packages).join(' and ')} in ${folder}`);
  mkdirSync(join(folder, '..'), { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(`${folder}.`);
  try {
    const allowScripts = Object.fromEntries(Object.keys(packages).map((name) => [name, true]));
    writeFileSync(join(draft, 'package.json'), JSON.stringify({ private: true, dependencies: packages, allowScripts }));
    execFileSync('npm', ['install', '--prefix', draft, '--no-audit', '--no-fund'], { cwd: draft, stdio: 'inherit' });
    renameSync(draft, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
