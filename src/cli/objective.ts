import { readFileSync } from 'node:fs';
import { Option } from 'commander';
import { asBatonError, BatonError } from '../domain/errors.ts';

const STDIN = 0;

export interface ObjectiveFlags {
  objective?: string;
  file?: string;
  stdin?: boolean;
}

/** An objective can be longer than the system lets an argument be. */
export function objectiveSources(): Option[] {
  return [
    new Option('--file <path>', 'read the objective from a file').conflicts(['objective', 'stdin']),
    new Option('--stdin', 'read the objective from standard input').conflicts('objective'),
  ];
}

export function readObjective({ objective, file, stdin }: ObjectiveFlags): string | undefined {
  if (file === undefined && !stdin) return objective;
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file ?? STDIN));
  } catch (error) {
    const message = `The objective cannot be read: ${asBatonError(error).message}.`;
    throw new BatonError('bad_input', message, 'Give a text file, saved as UTF-8.');
  }
}
