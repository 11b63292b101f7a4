import type { Step } from '../scenario.ts';
import type { Phrases } from './phrases.ts';
import type { Random } from './random.ts';

/** Everyday work that holds nothing a successor needs. Every test that fails in it passes in the same turn. */
export class Filler {
  readonly #phrases: Phrases;
  readonly #random: Random;

  constructor(phrases: Phrases, random: Random) {
    this.#phrases = phrases;
    this.#random = random;
  }

  turn(): Step[] {
    this.#phrases.nextSubject();
    const roll = this.#random.below(100);
    // Without requests in words of their own, a planted fact would be the only sentence that never repeats.
    if (roll < 36) return [this.#say('user', this.#request('{singles}')), ...this.work(), this.wrapUp()];
    if (roll < 52) return [this.#say('user', this.#request()), ...this.work(), this.wrapUp()];
    if (roll < 62) return [this.#say('user', this.#longRequest()), ...this.work(), this.wrapUp()];
    if (roll < 71) return this.#pastedError();
    if (roll < 84) return this.#talk(`${this.#maybe(45, '{context}')} {questions}`);
    if (roll < 89) return this.#talk(`{remarks} ${this.#maybe(30, '{context}')}`);
    if (roll < 97) return this.#goAhead();
    return [
      this.#say('user', this.#request()),
      this.#say('agent', '{narration}'),
      { type: 'interrupt' },
      this.#say('user', '{redirects}'),
      ...this.work(),
      this.wrapUp(),
    ];
  }

  /** What an agent does between a request and its answer. */
  work(): Step[] {
    const random = this.#random;
    const steps: Step[] = [];
    if (random.chance(70)) steps.push(this.#say('agent', `{narration} ${this.#maybe(25, '{narration}')}`));
    if (random.chance(25)) steps.push(this.#run('grep -rn {fn} .', 0, '{file}:{line}: {fn}\n{file2}:{big}: {fn}'));
    steps.push(this.#say('edit', '{file}'));
    if (random.chance(7)) steps.push(this.#say('mid-turn', '{interjections}'));
    if (random.chance(30)) steps.push(this.#say('edit', '{file2}'));
    if (random.chance(35)) return steps;
    if (random.chance(18)) {
      steps.push(this.#run('{test}', 1, '{failed}'), this.#say('agent', '{repairs}'), this.#say('edit', '{file}'));
    }
    steps.push(this.#run('{test}', 0, '{passed}'));
    if (random.chance(15)) steps.push(this.#run('{lint}', 0, ''));
    return steps;
  }

  wrapUp(first = '{done}'): Step {
    const more = [80, 50, 20].map((percent) => this.#maybe(percent, '{wrapups}'));
    return this.#say('agent', [first, ...more].join(' '));
  }

  #request(core = '{tasks}'): string {
    const before = `${this.#maybe(25, '{openers}')} ${this.#maybe(50, '{context}')}`;
    return `${before} ${core} ${this.#maybe(50, '{tails}')}`;
  }

  #longRequest(): string {
    return `{context} {context} {tasks} {tails}\n\n{openers} {singles} ${this.#maybe(50, '{context}')} {tails}`;
  }

  #pastedError(): Step[] {
    const message = `{pasted}\n\n{trace}\n\n${this.#maybe(40, '{context}')} ${this.#maybe(50, '{tails}')}`;
    return [this.#say('user', message), ...this.work(), this.wrapUp('{diagnoses}')];
  }

  #talk(message: string): Step[] {
    return [this.#say('user', message), this.#say('agent', '{done}')];
  }

  #goAhead(): Step[] {
    // Drawn only for its answer: the user agrees to something that the agent offered.
    this.#phrases.fill('{tasks}');
    return [this.#say('user', '{acks}'), ...this.work(), this.wrapUp()];
  }

  #maybe(percent: number, slot: string): string {
    return this.#random.chance(percent) ? slot : '';
  }

  #say(type: 'user' | 'mid-turn' | 'agent' | 'edit', template: string): Step {
    return { type, text: this.#phrases.fill(template.replace(/ +/g, ' ').replace(/^ | $/gm, '')).trim() };
  }

  #run(command: string, exitCode: number, output: string): Step {
    return { type: 'run', text: this.#phrases.fill(command), exitCode, output: this.#phrases.fill(output) };
  }
}
