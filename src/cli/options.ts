import type { EventEmitter } from 'node:events';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type JsonOption, type Lines, present, tell } from './output.ts';

const DEFAULT_LIMIT = 20;

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text) || Number(text) === 0) throw new InvalidArgumentError('Expected a number from 1 up.');
  return Number(text);
}

/** Ids are shown as `#12`, so they are taken that way too. */
export function id(text: string): number {
  return wholeNumber(text.replace(/^#/, ''));
}

/** A session's number, or else the start of a provider's own id for a conversation. */
export function sessionRef(text: string): number | string {
  return /^#?\d{1,7}$/.test(text) ? id(text) : text;
}

export function outsideOption(): Option {
  const description = 'what to do with a newer conversation outside the task';
  return new Option('--outside <choice>', description).choices(['attach', 'new-task', 'ignore']);
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Another spelling of an option, accepted but not advertised. */
export function addSpelling(command: Command, flags: string, meaning: string): void {
  const option = new Option(flags).hideHelp();
  // Commander's types leave out that a command is an event emitter.
  const events = command.addOption(option) as Command & EventEmitter;
  events.on(`option:${option.name()}`, (value: string) => events.emit(`option:${meaning}`, value));
}

export function example(...lines: string[]): string {
  return `\nExample:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

export function jsonCommand(parent: Command, name: string, description: string): Command {
  return parent.command(name).description(description).option('--json', 'print JSON');
}

export interface ListFlags extends JsonOption {
  limit: number;
  all?: boolean;
}

export function listCommand(parent: Command, name: string, description: string): Command {
  const command = jsonCommand(parent, name, description)
    .option('-n, --limit <count>', 'show at most this many', wholeNumber, DEFAULT_LIMIT)
    .option('-a, --all', 'show them all');
  addSpelling(command, '-l <count>', 'limit');
  return command;
}

/** Shows one page of a list, and says so when there is more. */
export async function presentList<Row>(
  flags: ListFlags,
  read: (limit: number | undefined) => Row[] | Promise<Row[]>,
  view: (rows: Row[]) => Lines,
): Promise<void> {
  const rows = await read(flags.all ? undefined : flags.limit + 1);
  const shown = flags.all ? rows : rows.slice(0, flags.limit);
  present(flags, shown, view);
  if (shown.length < rows.length) tell(`Showing ${shown.length}. Add --all for the rest.`);
}
