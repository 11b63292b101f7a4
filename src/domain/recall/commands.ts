/** What a shell line is for, as far as its text shows. */
export interface Purpose {
  /** Its commands that do work, without what only looks around or shapes their output. */
  steps: string[];
  /** One of them tests, builds or lints. */
  checks: boolean;
  /** The line's exit code may be that of something after the work, such as `tail`. */
  hidesExit: boolean;
}

const CHECKING =
  /test|spec|jest|mocha|tox|nox|lint|tsc|check|build|clippy|mypy|ruff|vet\b|verify|compile|\b(?:make|mvn|gradlew?)\b/i;
const INSTALLING = /^(?:\S+ ){1,3}(?:install|add|i|get|remove|uninstall)(?: |$)/;
/** These are no test, and several exit with 1 as a way of answering. */
const LOOKING =
  /^(?:cd|[ef]?grep|rg|ag|find|fd|ls|cat|head|tail|sed|awk|wc|which|type|test|\[|diff|echo|printf|git|mkdir|rm|mv|cp|touch|nl|tee|sort|true|export|set|sleep|pwd|chmod)(?: |$)/;
const HEREDOC = /<<-? ?['"]?(\w+)['"]?([^\n]*)\n[\s\S]*?(?:\n\s*\1(?=\n|$)|$)/g;
/** A quoted string, an operator, or the text between them. */
const TOKEN = /'[^']*'|"(?:\\.|[^"\\])*"|\d?>&\d|&&|\|\||[|;\n]|[^'"&|;\n\d]+|[\s\S]/g;
const OPERATOR = /^(?:&&|\|\||[|;\n])$/;
/** What matters in a longer line is at its ends. */
const END_LENGTH = 4000;

export function purposeOf(line: string): Purpose {
  const bare = line.replace(HEREDOC, '$2').replaceAll('\\\n', ' ').trim();
  const text = bare.length > 2 * END_LENGTH ? `${bare.slice(0, END_LENGTH)}\n${bare.slice(-END_LENGTH)}` : bare;
  const steps: string[] = [];
  let hidesExit = false;
  let command = '';
  for (const token of [...(text.match(TOKEN) ?? []), '&&']) {
    if (!OPERATOR.test(token)) {
      if (!/^\d?>&\d$/.test(token)) command += token;
      continue;
    }
    const step = command.replace(/\s+/g, ' ').trim();
    command = '';
    if (step && !LOOKING.test(step)) steps.push(step);
    hidesExit ||= steps.length > 0 && token !== '&&';
  }
  const checks = steps.some((step) => CHECKING.test(step) && !INSTALLING.test(step));
  return { steps, checks, hidesExit: hidesExit && !text.includes('pipefail') };
}
