import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { BatonError, systemCode } from '../../domain/errors.ts';
import { EVENT_NAMES, type EventName, hookHandlers } from '../hook-format.ts';
import { MCP_SERVER } from '../provider.ts';

/** The parts of Claude's settings that baton adds to. The rest passes through. */
export interface Settings {
  autoContinueAtUsageLimit?: boolean;
  permissions?: Partial<Record<(typeof RULE_LISTS)[number], string[]>>;
  hooks?: Partial<Record<EventName, unknown[]>>;
}

const OPTION = '--settings';
const RULE_LISTS = ['allow', 'ask', 'deny'] as const;
const RULE_FROM_SETTINGS_FOLDER = /^(Read|Edit|Write|MultiEdit|NotebookEdit|Glob|Grep)\(\/(?!\/)/;

/** Claude reads only its last `--settings`, so the user's leaves the command line and goes into baton's file. */
export function takeUserSettings(
  options: readonly string[],
  root: string,
): { userSettings: Settings; otherOptions: string[] } {
  const otherOptions: string[] = [];
  let value: string | undefined;
  const rest = options.values();
  for (const option of rest) {
    if (option === OPTION) value = rest.next().value ?? '';
    else if (option.startsWith(`${OPTION}=`)) value = option.slice(OPTION.length + 1);
    else otherOptions.push(option);
  }
  return { userSettings: value === undefined ? {} : readSettings(value, root), otherOptions };
}

export function launchSettings(user: Settings, hookCommands: readonly string[][]): Settings {
  const hooks = hookHandlers(hookCommands).map(([name, hooks]) => [name, [...(user.hooks?.[name] ?? []), { hooks }]]);
  return {
    // Left on, a limited Claude goes back to work by itself at the reset, whatever has happened to the task since.
    autoContinueAtUsageLimit: false,
    ...user,
    permissions: { ...user.permissions, allow: [...(user.permissions?.allow ?? []), `mcp__${MCP_SERVER}`] },
    hooks: { ...user.hooks, ...Object.fromEntries(hooks) },
  };
}

function readSettings(value: string, root: string): Settings {
  if (!value) throw unusable('it has no value');
  const inline = value.trimStart().startsWith('{');
  const path = resolve(root, value);
  let settings: Settings;
  try {
    settings = JSON.parse(inline ? value : readFileSync(path, 'utf8'));
  } catch (error) {
    // The parser's own message quotes the text, which may hold a key.
    const why = error instanceof SyntaxError ? 'is not valid JSON' : `cannot be read (${systemCode(error)})`;
    throw unusable(`${inline ? 'it' : path} ${why}`);
  }
  const lists = [
    ...RULE_LISTS.map((name) => settings?.permissions?.[name]),
    ...EVENT_NAMES.map((name) => settings?.hooks?.[name]),
  ];
  if (settings?.constructor !== Object || lists.some((list) => list !== undefined && !Array.isArray(list))) {
    throw unusable('it must be an object, with its permission rules and hooks in lists');
  }
  return inline ? settings : anchorRules(settings, dirname(path));
}

/** `Read(/x)` means `x` beside the settings file. In baton's file it must say `Read(//folder/x)` to mean the same. */
function anchorRules(settings: Settings, folder: string): Settings {
  const pattern = folder.replace(/[*?[\]\\]/g, '\\$&');
  const anchor = (rule: string): string =>
    String(rule).replace(RULE_FROM_SETTINGS_FOLDER, (_, tool) => `${tool}(/${pattern}/`);
  const lists = RULE_LISTS.map((name) => [name, settings.permissions?.[name]?.map(anchor)]);
  return { ...settings, permissions: { ...settings.permissions, ...Object.fromEntries(lists) } };
}

function unusable(why: string): BatonError {
  const hint = 'Give a JSON object, or the path of a file that holds one, absolute or from the top of the project.';
  return new BatonError('bad_input', `The native argument ${OPTION} cannot be used: ${why}.`, hint);
}
