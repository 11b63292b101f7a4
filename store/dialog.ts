import { createStore, type StoreApi } from 'zustand/vanilla';
import { type Editor, editorOf, textOf } from '../components/line-editor.ts';
import type { MenuItem } from '../components/menu-dialog.tsx';
import type { PageText } from '../components/page-dialog.tsx';
import { matcher } from './matcher.ts';

/** Keys wait while the promise is open, so that what is typed ahead lands where it was meant to. */
export type Outcome = void | Promise<void>;

export interface Field {
  label: string;
  placeholder?: string;
  required?: boolean;
  initial?: string;
}

export interface FormSpec {
  title: string;
  intro?: string;
  /** What Enter does, for the footer. */
  verb?: string;
  fields: Field[];
  /** Gets the fields' trimmed texts, in order. If it throws, the form stays open with the error. */
  submit(...values: string[]): Outcome;
}

export interface Form extends FormSpec {
  kind: 'form';
  fields: (Field & { editor: Editor })[];
  focus: number;
  problem?: string;
}

export interface Choice extends MenuItem {
  run(): Outcome;
}

export interface MenuSpec {
  title: string;
  intro?: string;
  choices: Choice[];
  cursor?: number;
  /** Typing narrows the choices, instead of running their shortcuts. */
  searchable?: boolean;
}

export interface Menu extends MenuSpec {
  kind: 'menu';
  cursor: number;
  query?: Editor;
}

export interface Help {
  kind: 'help';
  top: number;
}

export interface PageKey {
  keys: string[];
  hint: string;
  run(pager: Pager): Outcome;
}

export interface Page extends PageText {
  /** They come before the keys that scroll and close. */
  keys?: PageKey[];
}

export interface PagerSpec {
  /** Called for each frame and each key, so a page may change while it is open. */
  page(width: number): Page;
  /** Takes the whole window. */
  large?: boolean;
  top?: number;
  /** With one, the keys that scroll move it instead. */
  cursor?: number;
}

export interface Pager extends PagerSpec {
  kind: 'pager';
  top: number;
  left: number;
}

export type Dialog = Form | Menu | Help | Pager;

export interface DialogSlice extends StoreApi<Dialog | null> {
  open(dialog: Dialog): void;
  form(spec: FormSpec): void;
  menu(spec: MenuSpec): void;
  pager(spec: PagerSpec): void;
  close(): void;
}

export function createDialog(): DialogSlice {
  const store = createStore<Dialog | null>(() => null);
  const open = (dialog: Dialog): void => store.setState(dialog, true);
  return {
    ...store,
    open,
    form: (spec) => {
      const fields = spec.fields.map((field) => ({ ...field, editor: editorOf(field.initial) }));
      open({ ...spec, kind: 'form', fields, focus: 0 });
    },
    menu: (spec) => {
      const cursor = spec.cursor ?? spec.choices.findIndex((choice) => !choice.disabled);
      open({ ...spec, kind: 'menu', cursor: Math.max(0, cursor), query: spec.searchable ? editorOf() : undefined });
    },
    pager: (spec) => open({ top: 0, ...spec, kind: 'pager', left: 0 }),
    close: () => store.setState(null, true),
  };
}

/** The choices that fit what was typed. Those whose label starts with it come first. */
export function matchingChoices({ choices, query }: Menu): Choice[] {
  const typed = query ? textOf(query).trim().toLowerCase() : '';
  const matches = matcher(typed);
  const leads = ({ label }: Choice): number => Number(label.toLowerCase().startsWith(typed));
  return choices.filter(({ label }) => matches(label)).sort((one, other) => leads(other) - leads(one));
}
