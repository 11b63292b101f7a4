import type { Key } from 'ink';

const NAMED = {
  upArrow: 'up',
  downArrow: 'down',
  leftArrow: 'left',
  rightArrow: 'right',
  pageUp: 'pageup',
  pageDown: 'pagedown',
  home: 'home',
  end: 'end',
  return: 'enter',
  tab: 'tab',
  backspace: 'backspace',
  delete: 'delete',
} as const;

/** A terminal's late answers to a provider, and its reports of focus and mouse. Ink has taken their Esc off. */
const NOT_A_KEY = /^\[(?:[IO]|[<?>][\d;$]+[a-zA-Z]|\d+;\d+R)$/;

/**
 * Names the keys in one event from Ink: `x`, `enter`, `ctrl+p`, `alt+left`, `shift+tab`.
 * Keys that arrive in one read come as one string.
 */
export function keyNames(input: string, key: Key): string[] {
  if (NOT_A_KEY.test(input)) return [];
  if (key.escape) return key.meta ? ['escape', 'escape'] : ['escape'];
  const modifier = key.ctrl ? 'ctrl+' : key.meta ? 'alt+' : '';
  const name = Object.entries(NAMED).find(([flag]) => key[flag as keyof typeof NAMED])?.[1];
  if (name === 'tab' && key.shift) return ['shift+tab'];
  if (name) return [modifier + name];
  return [...input.replaceAll('\r\n', '\r')].map((character) => modifier + characterName(character));
}

function characterName(character: string): string {
  // The terminal turns Enter into a line feed when it is typed before the dashboard is back.
  if (character === '\r' || character === '\n') return 'enter';
  if (character === '\t') return 'tab';
  const code = character.charCodeAt(0);
  return code < 0x20 ? `ctrl+${String.fromCharCode(code + 0x60)}` : character;
}

const LABELS: Record<string, string> = {
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
  pageup: 'PgUp',
  pagedown: 'PgDn',
  escape: 'Esc',
  ' ': 'Space',
};

/** A key as the user reads it: `x`, `Enter`, `Ctrl+P`. */
export function keyLabel(name: string): string {
  if (name.length === 1) return LABELS[name] ?? name;
  return name
    .split('+')
    .map((part) => LABELS[part] ?? part.charAt(0).toUpperCase() + part.slice(1))
    .join('+');
}
