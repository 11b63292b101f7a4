import { asBatonError } from '../../domain/errors.ts';
import type { HookState } from '../../domain/hook-state.ts';
import { readGitVersion } from '../../git/version.ts';
import { defaultSettings, type Settings } from '../../system/settings.ts';
import { readHookState } from '../hooks/states.ts';
import { listProviders, requireProvider } from '../providers/known.ts';
import { type ProviderReport, probeInTurn } from '../providers/probe.ts';
import { type ExamineOptions, examineState, type StateReport } from '../recovery/examine.ts';
import { Project } from './project.ts';
import { loadSettings } from './settings.ts';

export interface Diagnosis {
  node: string;
  git: string | null;
  /** Null where baton was not run in a project. */
  state: StateReport | null;
  providers: ProviderReport[];
  hooks: HookState[];
  /** Things to know that are not damage. */
  notices: string[];
}

/** Works outside a project, and with broken settings. `names` picks providers; empty means all. */
export async function diagnose(dir: string, names: string[], options: ExamineOptions = {}): Promise<Diagnosis> {
  const notices: string[] = [];
  let project: Project | undefined;
  try {
    project = new Project(dir);
  } catch (error) {
    notices.push(asBatonError(error).message);
  }
  const settings = await loadSettings(project?.location.root ?? dir).catch(
    (error): Settings => ({ ...defaultSettings(), notices: [asBatonError(error).message] }),
  );
  const providers = names.length > 0 ? names.map((name) => requireProvider(name, settings)) : listProviders(settings);
  const [state, git, reports] = await Promise.all([
    project ? examineState(project, options).finally(() => project.close()) : null,
    readGitVersion(),
    probeInTurn(providers, settings),
  ]);
  return {
    node: process.versions.node,
    git,
    state,
    providers: reports,
    hooks: await Promise.all(
      providers.filter(({ loadHookSetup }) => loadHookSetup).map((provider) => readHookState(provider, settings)),
    ),
    notices: [...notices, ...settings.notices],
  };
}
