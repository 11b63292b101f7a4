import type { LogRecord } from '../log/record.ts';

/** What a script asks of its tools, as far as its literals tell. It is read, never run. */
export interface Script {
  tools: string[];
  commands: string[];
  patches: string[];
  /** The steps of its last plan, if all are spelled out. */
  plan: LogRecord[] | undefined;
}

/** Comments, strings, words, and single marks. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'|`[^`\\]*(?:\\[\s\S][^`\\]*)*`|[\w$]+|\S/g;
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|([\s\S]))/gi;
const ESCAPED: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', v: '\v', 0: '\0', '\n': '' };

export function readScript(source: string): Script {
  const tokens = (source.match(TOKEN) ?? []).filter((token) => token[0] !== '/' || token.length === 1);
  const script: Script = { tools: [], commands: [], patches: [], plan: undefined };
  let steps: LogRecord[] | undefined;
  let fields: LogRecord = {};
  let computed = false;
  tokens.forEach((token, place) => {
    if (token === 'tools' && tokens[place + 1] === '.' && tokens[place + 3] === '(')
      script.tools.push(tokens[place + 2] ?? '');
    else if (token.startsWith('*** Begin Patch', 1) || token.startsWith('\n*** Begin Patch', 1))
      script.patches.push(literal(token) ?? token);
    else if (token === '{') fields = {};
    else if (token === ':' || token === '=') {
      const before = tokens[place - 1] ?? '';
      const key = literal(before) ?? before;
      const value = /^[,;}]/.test(tokens[place + 2] ?? ';') ? literal(tokens[place + 1] ?? '') : undefined;
      if (key === 'plan' && tokens[place + 1] === '[') steps = tokens[place + 2] === ']' ? [] : undefined;
      else if (key === 'cmd' || key === 'command') script.commands.push(value ?? '');
      else if (token === ':' && (key === 'step' || key === 'status')) {
        if (key === 'step') steps = [...(steps ?? []), fields];
        fields[key] = value;
      }
    } else if (token === '.' && tokens[place + 1] === '.' && /^[[,]/.test(tokens[place - 1] ?? '')) computed = true;
  });
  if (script.tools.includes('update_plan') && !computed && steps?.every((step) => step.step && step.status))
    script.plan = steps;
  if (!script.tools.some((tool) => tool === 'exec_command' || tool.startsWith('shell'))) script.commands = [];
  if (!script.tools.includes('apply_patch')) script.patches = [];
  return script;
}

/** A string's value; nothing for any other token, or for a template with a hole in it. */
function literal(token: string): string | undefined {
  const quote = token[0] ?? '';
  if (token.length < 2 || !'"\'`'.includes(quote) || (quote === '`' && /(?<!\\)\$\{/.test(token))) return undefined;
  return token
    .slice(1, -1)
    .replace(ESCAPE, (_escape, point, unit, byte, mark) =>
      mark ? (ESCAPED[mark] ?? mark) : String.fromCodePoint(Number.parseInt(point ?? unit ?? byte, 16)),
    );
}
