import { existsSync, realpathSync } from 'node:fs';
import { selectIgnoredIds, selectKnownIds } from '../../db/conversations.ts';
import { BatonError } from '../../domain/errors.ts';
import type { NativeConversation } from '../../domain/log/events.ts';
import { usersOwnWords } from '../../domain/recall/turns.ts';
import { maskSecrets } from '../../domain/secrets.ts';
import type { Conversation } from '../../domain/session.ts';
import { locate } from '../../git/locate.ts';
import type { Provider } from '../../providers/provider.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import type { Settings } from '../../system/settings.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { providerEnv } from '../providers/env.ts';
import { describeUnrecognised } from './sources.ts';

export interface NativeOptions {
  limit?: number;
  updatedAfter?: string;
  /** Only this provider's. */
  provider?: string;
  /** Leaves out those that the user chose to ignore. */
  skipIgnored?: boolean;
}

type Search = Parameters<Provider['listConversations']>[2];

export function requireLogs(settings: Settings): void {
  if (settings.readLogs) return;
  throw new BatonError(
    'logs_off',
    "Reading providers' logs is switched off.",
    'Remove `read_logs: false` from the settings.',
  );
}

async function search(
  project: Project,
  settings: Settings,
  options: Search,
  only?: string,
): Promise<NativeConversation[]> {
  const lists = await Promise.all(
    PROVIDERS.filter(({ name }) => only === undefined || name === only).map((provider) =>
      provider.listConversations(project.location.root, providerEnv(provider, settings), options),
    ),
  );
  return lists
    .flat()
    .sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt))
    .slice(0, options.limit)
    .map((found) => ({ ...found, firstRequest: maskSecrets(usersOwnWords(found.firstRequest)) }));
}

/** The repository that holds a folder, or undefined where there is none or the folder is gone. */
function repositoryOf(dir: string): ReturnType<typeof locate> {
  try {
    return locate(dir);
  } catch {
    return undefined;
  }
}

/** A worktree or repository nested in this one has its own conversations. */
function isInThisWorktree({ location }: Project, cwd: string): boolean {
  if (cwd === location.root) return true;
  if (!existsSync(cwd)) return false;
  const root = repositoryOf(cwd)?.root;
  return root === undefined || root === location.root || !root.startsWith(location.root);
}

/** This worktree's conversations that belong to no task, newest first. */
export async function listNativeConversations(
  project: Project,
  options: NativeOptions = {},
  given?: Settings,
): Promise<NativeConversation[]> {
  const settings = given ?? (await loadSettings(project.location.root));
  if (!settings.readLogs) return [];
  const taken = new Set([...selectKnownIds(project.db), ...(options.skipIgnored ? selectIgnoredIds(project.db) : [])]);
  const accept = (cwd: string, nativeId: string): boolean => !taken.has(nativeId) && isInThisWorktree(project, cwd);
  return search(
    project,
    settings,
    { limit: options.limit, updatedAfter: options.updatedAfter, accept },
    options.provider,
  );
}

function isInThisProject({ location }: Project, cwd: string): boolean {
  if (!existsSync(cwd)) return `${cwd}/`.startsWith(`${location.root}/`);
  if (location.git) return repositoryOf(cwd)?.git?.commonDir === location.git.commonDir;
  return `${realpathSync.native(cwd)}/`.startsWith(`${location.root}/`);
}

/** The conversation with this id, or this start of one. It must have run in this project. */
export async function requireNativeConversation(
  project: Project,
  settings: Settings,
  nativeId: string,
): Promise<NativeConversation> {
  requireLogs(settings);
  const [found, another] = await search(project, settings, { nativeId: nativeId.toLowerCase(), limit: 2 });
  if (!found)
    throw new BatonError('not_found', `There is no conversation ${nativeId}.`, '`baton session list` shows them.');
  if (another)
    throw new BatonError('bad_input', `Several conversations begin with ${nativeId}.`, 'Give more of the id.');
  if (isInThisProject(project, found.cwd)) return found;
  throw new BatonError(
    'other_repository',
    `Conversation ${nativeId} ran in ${found.cwd}, which is not this project.`,
    'Run baton there, or pass that folder with -C.',
  );
}

const SUSPECTS = 2;

/** A sentence for each of the latest logs that may be this worktree's, but that baton cannot read at all. */
export async function findUnrecognised(project: Project, given?: Settings): Promise<string[]> {
  const settings = given ?? (await loadSettings(project.location.root));
  const problems: string[] = [];
  for (const provider of settings.readLogs ? PROVIDERS : []) {
    const suspects: Conversation[] = [];
    const query = { limit: 1, onUnplaced: (log: Conversation) => void suspects.push(log) };
    await provider.listConversations(project.location.root, providerEnv(provider, settings), query);
    for (const { nativeId, logPath } of suspects.slice(0, SUSPECTS)) {
      const skim = { firstTurns: 0, lastTurns: 1, middleMessages: 0 };
      if (logPath && (await provider.readLog(logPath, () => {}, skim)).unrecognised) {
        problems.push(describeUnrecognised({ provider, nativeId, logPath }));
      }
    }
  }
  return problems;
}
