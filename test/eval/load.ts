// Turns the files in scenarios/ into conversations. README.md describes their format.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Todo } from '../../src/domain/log/events.ts';
import { LOG_PROVIDERS } from '../support/logs/index.ts';
import { Phrases } from './filler/phrases.ts';
import { Random } from './filler/random.ts';
import { Filler } from './filler/turns.ts';
import { Labels } from './labels.ts';
import type { Scenario, Step } from './scenario.ts';

const FOLDER = join(import.meta.dirname, 'scenarios');
const SHAPES = ['current', 'direct', 'older', 'oldest'] as const;
const STATUSES: Record<string, Todo['status']> = { x: 'completed', '>': 'in_progress', '-': 'pending' };

export function loadScenarios(): Scenario[] {
  const folders = readdirSync(FOLDER, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.flatMap(({ name: set }) =>
    readdirSync(join(FOLDER, set))
      .filter((file) => file.endsWith('.txt'))
      .sort()
      .map((file) => parseScenario(basename(file, '.txt'), set, readFileSync(join(FOLDER, set, file), 'utf8'))),
  );
}

export function parseScenario(name: string, set: string, source: string): Scenario {
  const [header, ...entries] = splitEntries(source);
  if (header?.key !== 'project') throw new Error(`${name} has to begin with "project: <kind> <language>".`);
  const [project = '', language = ''] = header.text.split(' ');
  const random = new Random(name);
  const phrases = new Phrases(project, language, random);
  const filler = new Filler(phrases, random);
  const labels = new Labels(random);

  const expand = (key: string, marked: string): Step[] => {
    if (key === 'user') phrases.nextSubject();
    const text = phrases.fill(labels.take(marked));
    if (key === 'filler') return fillTurns(filler, count(text));
    if (key === 'work') return [...filler.work(), text ? { type: 'agent', text } : filler.wrapUp()];
    return [toStep(key, text)];
  };
  const steps = entries.flatMap(({ key, text }) => {
    try {
      return expand(key, text);
    } catch (error) {
      throw new Error(`${name}, at "${key}: ${text.slice(0, 40)}": ${(error as Error).message}`);
    }
  });
  const { facts, withdrawn, secrets } = labels;
  return { name, set, steps, facts, withdrawn, secrets, filler: phrases.written };
}

function splitEntries(source: string): { key: string; text: string }[] {
  return source
    .replace(/^#.*\n/gm, '')
    .trim()
    .split(/\n(?=\S)/)
    .map((entry) => {
      const [key = '', ...rest] = entry.split(':');
      return { key, text: rest.join(':').replaceAll('\n  ', '\n').trim() };
    });
}

function fillTurns(filler: Filler, turns: number): Step[] {
  const steps: Step[] = [];
  for (let left = turns; left > 0; ) {
    const next = filler.turn();
    // An interrupted turn is two, and `rewind` needs the count to be exact.
    const used = next.filter(({ type }) => type === 'user').length;
    if (used > left) continue;
    steps.push(...next);
    left -= used;
  }
  return steps;
}

function toStep(key: string, text: string): Step {
  const [first = '', ...rest] = text.split('\n');
  switch (key) {
    case 'session':
    case 'resume':
      return toSession(text, key === 'resume');
    case 'user':
    case 'mid-turn':
    case 'agent':
    case 'compact':
    case 'edit':
    case 'unfinished-run':
    case 'unfinished-edit':
      return { type: key, text };
    case 'run':
    case 'fail':
      return { type: 'run', text: first, exitCode: key === 'run' ? 0 : 1, output: rest.join('\n') };
    case 'todos':
      return { type: 'todos', todos: text.split('\n').map(toTodo) };
    case 'rewind':
      return { type: 'rewind', turns: count(text) };
    case 'interrupt':
    case 'limit':
      return { type: key };
    default:
      throw new Error('No step has this name.');
  }
}

function toSession(text: string, resume: boolean): Step {
  const [name, shapeName = 'current'] = text.split(' ');
  const provider = LOG_PROVIDERS.find((known) => known === name);
  const shape = SHAPES.find((known) => known === shapeName);
  if (!provider || !shape) throw new Error('No such provider or log shape.');
  return { type: 'session', provider, shape, resume };
}

function toTodo(line: string): Todo {
  const status = STATUSES[line.charAt(0)];
  if (!status) throw new Error('A todo begins with x, > or -.');
  return { status, text: line.slice(2) };
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error('It takes a number of turns.');
  return Number(text);
}
