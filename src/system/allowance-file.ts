import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Allowance, NOTHING_KNOWN } from '../domain/limit.ts';
import { userStateDir } from './user-dirs.ts';

/** A limit holds in every project, so it is kept with the user. Each provider's file is keyed by account. */
function fileOf(provider: string): string {
  return join(userStateDir(), 'limits', `${provider}.json`);
}

function readAccounts(provider: string): Record<string, Allowance> {
  try {
    return { ...JSON.parse(readFileSync(fileOf(provider), 'utf8')) };
  } catch {
    // Absent or damaged, it is learnt again from the logs.
    return {};
  }
}

export function readStoredAllowance(provider: string, account: string): Allowance {
  return { ...NOTHING_KNOWN, ...readAccounts(provider)[account] };
}

export function storeAllowance(provider: string, account: string, allowance: Allowance): void {
  const file = fileOf(provider);
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify({ ...readAccounts(provider), [account]: allowance }), { mode: 0o600 });
  renameSync(draft, file);
}
