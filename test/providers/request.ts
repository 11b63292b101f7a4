import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { LaunchRequest } from '../../src/providers/provider.ts';

/** A dry run's request in a folder of its own, which also holds the home folder and baton's state. */
export function launchRequest(changes: Partial<LaunchRequest> = {}): LaunchRequest {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'baton-provider-')));
  vi.stubEnv('XDG_STATE_HOME', join(root, 'state'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });
  return {
    executable: join(root, 'agent'),
    env: { HOME: join(root, 'home'), BATON_SESSION: 'the-binding' },
    root,
    launchDir: join(root, 'launch'),
    brief: '# baton brief for task 1: Retry uploads\n',
    connected: true,
    nativeArgs: [],
    mcpCommand: ['/opt/node', '/opt/baton.cjs', 'mcp', 'serve'],
    mcpVariables: ['BATON_SESSION'],
    hookCommands: [['/opt/node', '/opt/baton.cjs', 'hook', 'agent', '1']],
    dryRun: true,
    ...changes,
  };
}

export function writeFile(path: string, content = ''): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: 0o755 });
  return path;
}

/** Puts a Node script where the request expects the provider's program. */
export function installScript({ executable }: LaunchRequest, script: string): void {
  writeFile(executable, `#!${process.execPath}\n${script}`);
}
