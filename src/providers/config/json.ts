import { findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { lineEnding, Malformed, nest, type Path, type Range, removeItem, type Syntax, splice } from './syntax.ts';

// The parser's own `modify` reformats the lines around an edit, which an uninstall could not take back.
export const json: Syntax = {
  name: 'JSON',
  empty: '{}\n',

  parse(text: string): unknown {
    try {
      return JSON.parse(text);
    } catch {
      const errors: ParseError[] = [];
      parseTree(text, errors, { disallowComments: true });
      throw new Malformed(text.slice(0, errors[0]?.offset).split('\n').length);
    }
  },

  set(text: string, path: Path, value: unknown): string {
    const root = parseTree(text) as Node;
    const existing = findNodeAtLocation(root, path);
    if (existing) return splice(text, rangeOf(existing), JSON.stringify(value));
    const depth = path.findIndex((_, index) => !findNodeAtLocation(root, path.slice(0, index + 1)));
    const container = findNodeAtLocation(root, path.slice(0, depth)) as Node;
    const label = container.type === 'object' ? `${JSON.stringify(path[depth])}: ` : '';
    return append(text, container, label, nest(path.slice(depth + 1), value));
  },

  remove(text: string, path: Path): string {
    const node = findNodeAtLocation(parseTree(text) as Node, path) as Node;
    const item = node.parent?.type === 'property' ? node.parent : node;
    const container = item.parent as Node;
    const items = container.children ?? [];
    return removeItem(text, rangeOf(container), items.map(rangeOf), items.indexOf(item));
  },
};

function rangeOf({ offset, length }: Node): Range {
  return [offset, offset + length];
}

function append(text: string, container: Node, label: string, value: unknown): string {
  const [start, end] = rangeOf(container);
  const last = container.children?.at(-1);
  const afterLast = last ? rangeOf(last)[1] : start + 1;
  if (last && !text.slice(start, end).includes('\n')) {
    return splice(text, [afterLast, afterLast], `, ${label}${JSON.stringify(value)}`);
  }
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = lineEnding(text) + /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', start) + 1))?.[0];
  const item = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll('\n', outer + step);
  return last ? splice(text, [afterLast, afterLast], `,${item}`) : splice(text, [start + 1, end - 1], item + outer);
}
