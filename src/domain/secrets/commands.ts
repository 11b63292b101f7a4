import { matchFrom, type Span } from './spans.ts';
import { isPlaceholder, readValue } from './values.ts';

/** Short flags mean a password only to certain programs: `-p` is a port to `ssh`, and `-u 1:1` a user to `docker`. */
const FLAGS: Record<string, RegExp> = {
  curl: /\s(?:-[a-zA-Z]{0,5}[uU] ?|--(?:proxy-)?user[ =])(["']?)[^\s:"']{0,100}:/g,
  mysql: /\s-p(?=\S)/g,
  mariadb: /\s-p(?=\S)/g,
  mongo: /\s-p +/g,
  sshpass: /^ +-p */g,
  'redis-cli': /\s-a +/g,
  sqlcmd: /\s-P */g,
  ' login ': /(?:^|\s)-p +/g,
};
const PROGRAM = new RegExp(Object.keys(FLAGS).join('|'), 'g');
const ARGUMENTS = /(?:\\\r?\n|[^\n|;&`]|(?<! )[|;&]){0,2000}/y;

export function findCommandPasswords(text: string, spans: Span[]): void {
  if (!text.includes(' -')) return;
  // Where each program's last command ended, so that no stretch is read twice for it.
  let readTo: Map<string, number> | undefined;
  let from = 0;
  for (let hit = matchFrom(PROGRAM, text, 0); hit; hit = matchFrom(PROGRAM, text, from)) {
    const [program] = hit;
    const flag = FLAGS[program] as RegExp;
    from = hit.index + program.length;
    readTo ??= new Map();
    if (from < (readTo.get(program) ?? 0)) continue;
    const args = matchFrom(ARGUMENTS, text, from)?.[0] ?? '';
    readTo.set(program, from + args.length);
    for (const found of args.matchAll(flag)) {
      const value = readValue(text, from + found.index + found[0].length, found[1]);
      // `docker run --name mysql -p3306:3306` publishes a port.
      if (value && !isPlaceholder(value.text) && !/^-|^[\d.]+:[\d:]+$/.test(value.text)) spans.push(value.span);
    }
  }
}
