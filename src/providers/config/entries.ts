import { BatonError } from '../../domain/errors.ts';
import { EVENT_NAMES, type EventName, type Handler, hookWords, INSTALLED_EVENT_NAMES } from '../hook-format.ts';
import { type Findings, INSTALLED, type InstallRequest } from '../hook-setup.ts';
import { MCP_SERVER } from '../provider.ts';
import type { ConfigFile } from './config-file.ts';
import type { Path } from './syntax.ts';

// baton's entries in a settings file. Most providers give them one shape, in JSON and in TOML.

/** Where a handler stands: its event, its group in that event's list, and its place in the group. */
export interface Slot<Event extends string = EventName> {
  event: Event;
  group: number;
  index: number;
  argv: string[];
  ours: boolean;
}

export interface Server {
  command: string;
  args: string[];
}

export function listSlots<Event extends string>(file: ConfigFile, event: Event): Slot<Event>[] {
  return file.list(['hooks', event]).flatMap((_, group) =>
    file.list<Partial<Handler> | null>(['hooks', event, group, 'hooks']).map((handler, index) => {
      const argv = hookWords(String(handler?.command));
      return { event, group, index, argv, ours: argv.at(-3) === 'hook' && argv.at(-1) === INSTALLED };
    }),
  );
}

export function listOurSlots(file: ConfigFile): Slot[] {
  return EVENT_NAMES.flatMap((event) => listSlots(file, event)).filter(({ ours }) => ours);
}

/** New hooks go last and old ones are updated where they stand, so the user's own keep their places. */
export function addHooks(file: ConfigFile, handlers: [event: string, hooks: Handler[], group?: object][]): void {
  for (const [event, hooks, group] of handlers) {
    const slot = listSlots(file, event).find(({ ours }) => ours);
    if (slot) file.set(['hooks', event, slot.group, 'hooks', slot.index, 'command'], hooks[0]?.command);
    else file.set(['hooks', event, file.list(['hooks', event]).length], { ...group, hooks });
  }
}

export function removeHooks(file: ConfigFile, events: readonly string[] = INSTALLED_EVENT_NAMES): void {
  const slots = events.flatMap((event) => listSlots(file, event)).filter(({ ours }) => ours);
  for (const { event, group, index } of slots.reverse()) {
    const path = ['hooks', event, group];
    file.remove(file.list([...path, 'hooks']).length === 1 ? path : [...path, 'hooks', index]);
  }
}

function findOurServer(file: ConfigFile, table: string): Server | undefined {
  const server = file.get<Server>([table, MCP_SERVER]);
  return Array.isArray(server?.args) && server.args.includes(INSTALLED) ? server : undefined;
}

/** A server that the user gave the same name stays theirs, unless they say otherwise. */
export function addServer(file: ConfigFile, table: string, request: InstallRequest, fields: object): void {
  const [command, ...args] = request.mcpCommand;
  const path: Path = [table, MCP_SERVER];
  if (file.get(path) !== undefined && !findOurServer(file, table)) {
    const message = `${file.path} already has a server named ${MCP_SERVER}, which baton did not add.`;
    if (request.onConflict === 'refuse') throw new BatonError('bad_settings', message, '--force replaces it.');
    if (request.onConflict === 'replace') file.remove(path);
  }
  if (file.get(path) === undefined) file.set(path, { command, args, ...fields });
  if (!findOurServer(file, table)) return;
  file.set([...path, 'command'], command);
  file.set([...path, 'args'], args);
}

export function removeServer(file: ConfigFile, table: string): void {
  if (findOurServer(file, table)) file.remove([table, MCP_SERVER]);
}

export function findEntries(
  hooks: ConfigFile,
  servers: ConfigFile,
  table: string,
  events: readonly string[] = INSTALLED_EVENT_NAMES,
): Omit<Findings, 'obstacles'> {
  const slots = events.flatMap((event) => listSlots(hooks, event)).filter(({ ours }) => ours);
  return describeEntries(slots, servers, table, events);
}

/** For a provider that lays its hooks out in a way of its own. */
export function describeEntries(
  slots: Pick<Slot<string>, 'event' | 'argv'>[],
  servers: ConfigFile,
  table: string,
  events: readonly string[],
): Omit<Findings, 'obstacles'> {
  const server = findOurServer(servers, table);
  const unhooked = events.filter((name) => !slots.some(({ event }) => event === name));
  return {
    commands: [...slots.map(({ argv }) => argv), ...(server ? [[server.command, ...server.args]] : [])],
    gaps: [
      ...unhooked.map((name) => `the ${name} hook is missing`),
      ...(servers.get([table, MCP_SERVER]) ? [] : ['the MCP server is missing']),
    ],
  };
}
