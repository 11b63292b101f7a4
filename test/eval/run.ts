import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { adoptConversation } from '../../src/core/conversations/adopt.ts';
import { searchHistory } from '../../src/core/conversations/search.ts';
import { previewBrief } from '../../src/core/handoffs/preview.ts';
import { Project } from '../../src/core/project/project.ts';
import { DATABASE_FILE } from '../../src/db/connection.ts';
import { writeFiles } from '../support/repo.ts';
import { BUDGET, findFlaws } from './check.ts';
import type { Result } from './report.ts';
import { plainText, type Scenario } from './scenario.ts';
import { holds, leaks, queryFor, scoreText } from './score.ts';
import { stage } from './stage.ts';

const HITS = 10;
const OWN_VARIABLES = /^(XDG_|BATON_|CLAUDE_CONFIG_DIR$|CODEX_HOME$)/;

/** Changes this process's environment, so scenarios run one at a time. */
export async function runScenario(scenario: Scenario): Promise<Result> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'baton-eval-')));
  const home = join(folder, 'home');
  const root = join(folder, 'project');
  for (const name of Object.keys(process.env)) if (OWN_VARIABLES.test(name)) delete process.env[name];
  process.env.HOME = home;
  try {
    const logs = stage(scenario.steps, home, root);
    const flaws = findFlaws(scenario, logs.map(({ path }) => readFileSync(path, 'utf8')).join(''));
    if (flaws.length > 0) throw new Error(`The scenario is flawed: ${flaws.join('; ')}.`);

    const product = await withProject(root, async (project) => {
      for (const [index, { id }] of logs.entries()) {
        await adoptConversation(project, { nativeId: id, attach: index > 0 });
      }
      return examine(project, scenario);
    });
    writeFiles(home, { '.config/baton/config.yml': 'read_logs: false\n' });
    const journal = await withProject(root, (project) => previewBrief(project, {}));
    return {
      scenario,
      ...product,
      journal: scoreText(journal.text, scenario),
      tail: scoreText(tailOf(scenario), scenario),
    };
  } catch (cause) {
    throw new Error(`${scenario.name} could not be scored.`, { cause });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function examine(project: Project, scenario: Scenario) {
  const { text } = await previewBrief(project, {});
  const shown: string[] = [];
  const search = async (query: string) => {
    const { hits } = await searchHistory(project, { query, limit: HITS });
    shown.push(JSON.stringify(hits));
    return hits.slice(0, HITS);
  };

  const unfound = [];
  for (const fact of scenario.facts) {
    const hits = await search(queryFor(fact.text));
    if (!hits.some((hit) => holds(hit.text, fact.text))) unfound.push(fact);
  }
  // A search for a fact seldom comes near a secret, so these aim at each one.
  for (const { around, value } of scenario.secrets) {
    for (const query of [queryFor(around), value.slice(-8)]) if (query) await search(query);
  }

  // Read while the database is open, so that its write-ahead log is there too.
  const files = readdirSync(project.stateDir).filter((name) => name.startsWith(DATABASE_FILE));
  if (files.length === 0) throw new Error('Adopting left no database to look for secrets in.');
  const database = Buffer.concat(files.map((name) => readFileSync(join(project.stateDir, name))));
  const places = Object.entries({ brief: text, search: shown.join('\n'), database });
  const leakedIn = new Map(
    scenario.secrets.map((secret) => [secret, places.filter(([, held]) => leaks(held, secret)).map(([name]) => name)]),
  );
  const leaked = scenario.secrets.filter((secret) => leakedIn.get(secret)?.length);
  return { text, unfound, leakedIn, brief: { ...scoreText(text, scenario), leaked } };
}

function tailOf({ steps }: Scenario): string {
  const tail = Buffer.from(steps.map(plainText).filter(Boolean).join('\n')).subarray(-BUDGET);
  // The cut may fall inside a character.
  return tail.toString().replace(/^\uFFFD+/, '');
}

async function withProject<Value>(root: string, use: (project: Project) => Promise<Value>): Promise<Value> {
  const project = new Project(root);
  try {
    return await use(project);
  } finally {
    project.close();
  }
}
