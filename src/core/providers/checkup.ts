import { existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isNewer } from '../../domain/version.ts';
import type { Installation, Provider } from '../../providers/provider.ts';
import { userStateDir } from '../../system/user-dirs.ts';
import { HANG } from './describe.ts';
import { readVersion } from './probe.ts';

/** Until then the provider has the processor, and any first-run set-up, to itself. */
const HEAD_START_MS = 3000;

/** Asks a provider about itself while it runs, so that a launch waits for nothing. Call the result at its exit. */
export function startCheckup(provider: Provider, installation: Installation): () => Promise<string[]> {
  if (provider.custom) return async () => [];
  // A checkup that fails is no reason to fail a session.
  const isLoggedOut = (): Promise<boolean> =>
    provider.readLogin(installation).then(
      ({ state }) => state === 'no',
      () => false,
    );
  const ask = (): Promise<[boolean, string[]]> =>
    Promise.all([isLoggedOut(), checkVersion(provider, installation).catch(() => [])]);
  let early: ReturnType<typeof ask> | undefined;
  const timer = setTimeout(() => {
    early = ask();
  }, HEAD_START_MS).unref();
  return async () => {
    clearTimeout(timer);
    const [wasLoggedOut, notices] = await (early ?? ask());
    // The user may have logged in since.
    const loggedOut = wasLoggedOut && (!early || (await isLoggedOut()));
    return loggedOut ? [`${provider.label} is not logged in. Run \`${provider.loginCommand}\`.`, ...notices] : notices;
  };
}

/** A build that answers is asked once, since most users run a newer version than the tested one most of the time. */
async function checkVersion({ name, label, testedVersion }: Provider, installation: Installation): Promise<string[]> {
  const program = realpathSync(installation.executable);
  const { ctimeMs, size } = statSync(program);
  const build = JSON.stringify([program, ctimeMs, size, testedVersion]);
  const marker = join(userStateDir(), 'checked-builds', name);
  if (existsSync(marker) && readFileSync(marker, 'utf8') === build) return [];
  const { version, hung } = await readVersion(installation);
  if (hung) return [`${label} ${HANG}.`];
  mkdirSync(dirname(marker), { recursive: true, mode: 0o700 });
  writeFileSync(marker, build);
  if (testedVersion === null) return [`baton is untested on the real ${label}.`];
  if (version === null || !isNewer(version, testedVersion)) return [];
  return [`${label} ${version} is newer than ${testedVersion}, which baton was tested with.`];
}
