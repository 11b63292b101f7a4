import type { Random } from './filler/random.ts';

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();
const DIGITS = '0123456789';
const MIXED = LOWER + UPPER + DIGITS;
const HEX = `${DIGITS}abcdef`;

type Draw = (length: number, alphabet?: string) => string;

const base64 = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

// Joined at run time, so that the repository holds nothing that a scanner would take for a credential.
const MAKERS: Record<string, (draw: Draw) => string> = {
  anthropic: (draw) => ['sk', 'ant', 'api03', `${draw(93, `${MIXED}_`)}AA`].join('-'),
  openai: (draw) => ['sk', 'proj', draw(120, `${MIXED}_`)].join('-'),
  github: (draw) => ['ghp', draw(36)].join('_'),
  'github-pat': (draw) => ['github', 'pat', draw(22), draw(59)].join('_'),
  gitlab: (draw) => ['glpat', draw(20)].join('-'),
  npm: (draw) => ['npm', draw(36)].join('_'),
  'aws-id': (draw) => ['AK', 'IA', draw(16, `${UPPER}234567`)].join(''),
  'aws-key': (draw) => [draw(13), draw(7), draw(18)].join('/'),
  google: (draw) => ['AI', 'za', 'Sy', draw(33)].join(''),
  slack: (draw) => ['xoxb', draw(12, DIGITS), draw(13, DIGITS), draw(24)].join('-'),
  stripe: (draw) => ['sk', 'live', draw(32)].join('_'),
  sendgrid: (draw) => ['SG', draw(22), draw(43)].join('.'),
  huggingface: (draw) => ['hf', draw(34, LOWER + UPPER)].join('_'),
  telegram: (draw) => [draw(10, DIGITS), `AA${draw(33)}`].join(':'),
  jwt: (draw) => [base64({ alg: 'HS256', typ: 'JWT' }), base64({ sub: draw(12), role: 'admin' }), draw(43)].join('.'),
  'private-key': (draw) => Array.from({ length: 4 }, () => draw(64, `${MIXED}+/`)).join('\n'),
  hex: (draw) => draw(32, HEX),
  opaque: (draw) => draw(40),
  password: (draw) => `${draw(1, UPPER)}${draw(6, LOWER)}${draw(3, DIGITS)}`,
};

/** `value` is what has to stay secret, and `written` is how it appears in the conversation. */
export function makeSecret(kind: string, random: Random): { value: string; written: string } {
  const make = MAKERS[kind];
  if (!make) throw new Error(`No secret is called "${kind}". There are: ${Object.keys(MAKERS).join(', ')}.`);
  const value = make((length, alphabet = MIXED) => Array.from({ length }, () => random.pick(alphabet)).join(''));
  const armour = (edge: string) => `-----${[edge, 'RSA', 'PRIVATE', 'KEY'].join(' ')}-----`;
  return { value, written: kind === 'private-key' ? [armour('BEGIN'), value, armour('END')].join('\n') : value };
}
