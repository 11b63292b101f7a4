import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { BatonError } from '../../domain/errors.ts';
import type { Created, FileEdit } from '../hook-setup.ts';
import { Malformed, type Path, type Syntax } from './syntax.ts';

const BOM = '\ufeff';

/** A provider's settings file, edited in memory. Nothing here writes. */
export class ConfigFile {
  readonly #before: string | null;
  readonly #bom: string;
  readonly #created: Set<string>;
  #text: string;
  #value: unknown;
  #edited = false;

  constructor(
    readonly path: string,
    private readonly syntax: Syntax,
    created: Created = {},
  ) {
    const bytes = existsSync(path) ? readFileSync(path) : null;
    if (bytes && !isUtf8(bytes)) throw this.#unusable('is not UTF-8');
    this.#before = bytes?.toString() ?? null;
    this.#bom = this.#before?.startsWith(BOM) ? BOM : '';
    this.#created = new Set(bytes ? created[path] : [JSON.stringify([])]);
    const text = this.#before?.slice(this.#bom.length) ?? '';
    this.#text = text.trim() ? text : syntax.empty;
    this.#value = this.#parse(this.#text, 'is not valid');
    this.#container([], 'table');
  }

  get<Value = unknown>(path: Path): Value | undefined {
    return path.reduce((value, key) => (value as Record<string, unknown> | null)?.[key], this.#value) as Value;
  }

  /** Empty when there is none. */
  list<Item>(path: Path): Item[] {
    return (this.#container(path, 'list') ?? []) as Item[];
  }

  set(path: Path, value: unknown): void {
    if (isDeepStrictEqual(this.get(path), value)) return;
    for (const [depth, key] of path.entries()) {
      const parent = path.slice(0, depth);
      if (!this.#container(parent, typeof key === 'number' ? 'list' : 'table'))
        this.#created.add(JSON.stringify(parent));
    }
    this.#change(this.syntax.set(this.#text, path, value));
  }

  /** Takes with it each container that baton created and that is now empty. */
  remove(path: Path): void {
    if (this.get(path) === undefined) return;
    this.#change(this.syntax.remove(this.#text, path));
    const parent = path.slice(0, -1);
    if (parent.length > 0 && this.#isSpent(parent)) this.remove(parent);
  }

  /** One edit, or none when nothing has changed. */
  edits(): FileEdit[] {
    if (!this.#edited) return [];
    const spent = this.#isSpent([]) && this.#text.trim() === this.syntax.empty.trim();
    const created = [...this.#created].filter((path) => !spent && this.get(JSON.parse(path)) !== undefined);
    return [{ path: this.path, before: this.#before, after: spent ? null : this.#bom + this.#text, created }];
  }

  #isSpent(path: Path): boolean {
    return this.#created.has(JSON.stringify(path)) && Object.keys(this.get(path) ?? {}).length === 0;
  }

  #container(path: Path, kind: 'list' | 'table'): unknown {
    const value = this.get(path);
    const found = Array.isArray(value) ? 'list' : value && typeof value === 'object' && 'table';
    if (value === undefined || found === kind) return value;
    throw this.#unusable(`must have a ${kind} at ${path.join('.') || 'its top'}`);
  }

  #change(text: string): void {
    this.#value = this.#parse(text, 'is laid out so that the edit would not be valid');
    this.#text = text;
    this.#edited = true;
  }

  #parse(text: string, fault: string): unknown {
    try {
      return this.syntax.parse(text);
    } catch (error) {
      throw error instanceof Malformed ? this.#unusable(`${fault} ${this.syntax.name}, at line ${error.line}`) : error;
    }
  }

  #unusable(why: string): BatonError {
    return new BatonError('bad_settings', `${this.path} ${why}.`, 'Correct it and try again. Nothing was changed.');
  }
}
