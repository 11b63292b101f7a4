import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECTS, type ProjectKind, VERBS } from './projects.ts';
import type { Random } from './random.ts';

const RECAP_LINES = 25;

const words = (list: string) => list.split(/\s+/);
const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** A language's file holds pools of phrases, one to a line, each pool under `# name`. */
function readPools(language: string): Map<string, string[]> {
  const sections = readFileSync(join(import.meta.dirname, 'languages', `${language}.txt`), 'utf8').split(/^# /m);
  return new Map(sections.map((section) => section.trim().split('\n')).map(([name = '', ...lines]) => [name, lines]));
}

/** Fills `{slots}` from a language's pools and a project's words. Names stay the same until the next subject. */
export class Phrases {
  /** Everything that was generated. */
  readonly written: string[] = [];
  readonly #random: Random;
  readonly #project: ProjectKind;
  readonly #pools: Map<string, string[]>;
  readonly #finished: string[] = [];
  #subject: Record<string, string> = {};

  constructor(project: string, language: string, random: Random) {
    const kind = PROJECTS[project];
    if (!kind) throw new Error(`No project is called "${project}". There are: ${Object.keys(PROJECTS).join(', ')}.`);
    this.#random = random;
    this.#project = kind;
    this.#pools = readPools(language);
    this.nextSubject();
  }

  nextSubject(): void {
    const random = this.#random;
    const { naming, file, test, lint, passed, failed, traces } = this.#project;
    const nouns = words(this.#project.nouns);
    const folders = words(this.#project.folders);
    const traits = words(this.#project.traits);
    const name = (first: string, ...rest: string[]) =>
      naming === 'snake' ? [first, ...rest].join('_') : first + rest.map(capital).join('');
    const about = (noun: string) => ({
      noun,
      type: capital(noun),
      folder: folders[nouns.indexOf(noun) % folders.length] as string,
      fn: name(random.pick(words(VERBS)), noun, ...(random.chance(40) ? [random.pick(traits)] : [])),
    });
    const first = about(random.pick(nouns));
    const second = about(random.pick(nouns.filter((noun) => noun !== first.noun)));
    const trait = random.pick(traits);
    this.#subject = {
      ...first,
      ...{ file, test, lint, passed, failed, trait, trace: random.pick(traces) },
      field: name(first.noun, trait),
      noun2: second.noun,
      fn2: second.fn,
      field2: name(second.noun, random.pick(traits)),
      file2: file.replace(/\{(\w+)\}/g, (_, slot) => second[slot as keyof typeof second]),
      m: String(2 + random.below(5)),
      n: String(7 + random.below(30)),
      line: String(40 + random.below(160)),
      big: String(200 + random.below(700)),
      when: this.#deal('when'),
      where: this.#deal('where'),
      done: '{wrapups}',
    };
  }

  /** Replaces the slots in `text`, and leaves the rest as it is. */
  fill(text: string): string {
    return text.replace(/\{([a-z]+2?)\}/g, (_, slot: string) => {
      const filled = this.fill(this.#lookUp(slot));
      this.written.push(filled);
      return filled;
    });
  }

  #lookUp(slot: string): string {
    if (slot === 'recap') return `- ${this.#finished.slice(-RECAP_LINES).join('\n- ')}`;
    const known = this.#subject[slot];
    if (known !== undefined) return known;
    // A pool's line may hold the answer too, which `{done}` then gives.
    const [said = '', answer] = this.#deal(slot).split(' => ');
    if (answer) this.#subject.done = answer;
    if (answer && slot === 'tasks') this.#finished.push(this.fill(answer));
    return said;
  }

  /** `<this|that>` in a phrase is a choice. */
  #deal(pool: string): string {
    const lines = this.#pools.get(pool);
    if (!lines) throw new Error(`No slot is called {${pool}}.`);
    return this.#random.deal(lines).replace(/<([^<>]*\|[^<>]*)>/g, (_, list) => this.#random.pick(list.split('|')));
  }
}
