import { oneLine } from '../domain/text.ts';
import { ask } from './ask.ts';

/** Undefined when the user picks none: Enter alone, Ctrl-C or anything else backs out. */
export async function choose<Choice extends { key: string; label: string }>(
  question: string,
  choices: readonly Choice[],
): Promise<Choice | undefined> {
  const lines = [oneLine(question), ...choices.map(({ key, label }) => `  ${key}  ${oneLine(label)}`)];
  process.stderr.write(`${lines.join('\n')}\n`);
  const typed = (await ask(`Type ${choices.map(({ key }) => key).join(', ')}, or Enter alone to stop:`)).toLowerCase();
  const [only, other] = choices;
  if (!other && typed === 'yes') return only;
  return choices.find(({ key, label }) => typed === key || typed === label.toLowerCase().split(' ')[0]);
}
