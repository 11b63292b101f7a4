import { run } from './run.ts';

/** The shell only parses here. An open quote, block or here-document swallows the closing brace. */
async function isComplete(lines: readonly string[]): Promise<boolean> {
  return (await run('/bin/sh', ['-n', '-c', `{ :\n${lines.join('\n')}\n}`], { env: {} })).exitCode === 0;
}

/**
 * Makes a script of several lines stop at the first that fails. `set -e` alone passes over `false && true`, so each
 * command first repeats the status of the one before. Line numbers stay as they are.
 */
export async function stopAtFirstFailure(script: string): Promise<string> {
  const lines = script.trim().split('\n');
  if (lines.length === 1) return script;
  const guarded: string[] = [];
  let start = 0;
  for (const [index, line] of lines.entries()) {
    guarded.push(index === start ? `baton_status $?; ${line}` : line);
    if (await isComplete(lines.slice(start, index + 1))) start = index + 1;
  }
  return `set -e; baton_status() { return "$1"; }; ${guarded.join('\n')}\n`;
}
