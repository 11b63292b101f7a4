import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import { type ConfigValue, inlineToml, tomlKey } from './inline-toml.ts';
import { lineEnding, Malformed, nest, type Path, removeItem, type Syntax, splice } from './syntax.ts';

/** A table, a pair, or a value in brackets, and the path that it defines. */
interface Definition {
  path: Path;
  node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode;
}

export const toml: Syntax = {
  name: 'TOML',
  empty: '',

  parse(text: string): unknown {
    try {
      return getStaticTOMLValue(readTree(text));
    } catch (error) {
      throw error instanceof ParseError ? new Malformed(error.lineNumber) : error;
    }
  },

  set(text: string, path: Path, value: unknown): string {
    const nearest = listDefinitions(text).findLast((definition) => startsWith(path, definition.path));
    const node = nearest?.node.type === 'TOMLKeyValue' ? nearest.node.value : nearest?.node;
    const [key, ...deeper] = path.slice(nearest?.path.length);
    if (node && key === undefined) return splice(text, node.range, inlineToml(value as ConfigValue));
    if (node?.type !== 'TOMLArray' && node?.type !== 'TOMLInlineTable') return appendTable(text, path, value);
    // What is written in brackets cannot be added to from outside them.
    const last = itemsOf(node).at(-1);
    const at = last ? last.range[1] : node.range[0] + 1;
    const label = typeof key === 'string' ? `${tomlKey(key)} = ` : '';
    return splice(text, [at, at], `${last ? ', ' : ''}${label}${inlineToml(nest(deeper, value) as ConfigValue)}`);
  },

  remove(text: string, path: Path): string {
    const inside = listDefinitions(text).filter((definition) => startsWith(definition.path, path));
    const outermost = inside.filter(({ node }) => !inside.some((other) => contains(other.node, node)));
    // From the end, so that the ranges before stay true.
    return outermost.reduceRight((rest, { node }) => removeNode(rest, node), text);
  },
};

function readTree(text: string): AST.TOMLProgram {
  return parseTOML(text, { tomlVersion: '1.1' });
}

function listDefinitions(text: string): Definition[] {
  const visit = (node: Definition['node'], parent: Path, index: number): Definition[] => {
    const own = node.type === 'TOMLKeyValue' ? getStaticTOMLValue(node.key) : [index];
    const path = node.type === 'TOMLTable' ? node.resolvedKey : [...parent, ...own];
    const items = itemsOf(node.type === 'TOMLKeyValue' ? node.value : node);
    return [{ path, node }, ...items.flatMap((item, position) => visit(item, path, position))];
  };
  return readTree(text).body[0].body.flatMap((node) => visit(node, [], 0));
}

function itemsOf(node: AST.TOMLTable | AST.TOMLContentNode): Definition['node'][] {
  return node.type === 'TOMLValue' ? [] : node.type === 'TOMLArray' ? node.elements : node.body;
}

function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => path[index] === key);
}

function contains(outer: Definition['node'], inner: Definition['node']): boolean {
  return outer !== inner && outer.range[0] <= inner.range[0] && inner.range[1] <= outer.range[1];
}

/** A table of its own, so that the user and the provider can still add theirs beside it. */
function appendTable(text: string, path: Path, value: unknown): string {
  const eol = lineEnding(text);
  const name = path.flatMap((key) => (typeof key === 'string' ? tomlKey(key) : [])).join('.');
  const pairs = Object.entries(value as object).map(([key, item]) => `${tomlKey(key)} = ${inlineToml(item)}`);
  const table = [typeof path.at(-1) === 'number' ? `[[${name}]]` : `[${name}]`, ...pairs].join(eol);
  if (text === '') return table + eol;
  return text.endsWith('\n') ? text + eol + table + eol : text + eol + eol + table;
}

function removeNode(text: string, node: Definition['node']): string {
  const { parent, range } = node;
  if (parent.type === 'TOMLArray' || parent.type === 'TOMLInlineTable') {
    const items = itemsOf(parent);
    const ranges = items.map((item) => item.range);
    return removeItem(text, parent.range, ranges, items.indexOf(node));
  }
  // The line breaks that came with it go too.
  const breaks = node.type === 'TOMLTable' ? /(\r?\n){1,2}$/ : /\r?\n[ \t]*$/;
  const after = text.slice(range[1]);
  return range[0] === 0 ? after.replace(/^(\r?\n){1,2}/, '') : text.slice(0, range[0]).replace(breaks, '') + after;
}
