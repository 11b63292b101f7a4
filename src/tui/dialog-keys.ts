import { type Editor, edit, editorOf, insert, textOf } from '../../components/line-editor.ts';
import { clamp } from '../../components/scroll.ts';
import type { Binding } from '../../screens/screen.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { type Choice, type Form, type Help, type Menu, matchingChoices, type Outcome } from '../../store/dialog.ts';
import { describeError } from '../../store/notice.ts';

/** What has the keyboard. */
export interface Layer {
  bindings: Binding[];
  /** The text that takes every other key, and pastes. */
  field?: { editor: Editor; change(editor: Editor): void };
}

const PAGE = 10;

export const CLOSE: Binding = {
  keys: ['escape', 'ctrl+c'],
  description: 'Close it',
  hint: 'close',
  run: ({ dialog }) => dialog.close(),
};

async function submit({ dialog, notice }: Dashboard, form: Form): Promise<void> {
  const values = form.fields.map(({ editor }) => textOf(editor).trim());
  const missing = form.fields.findIndex(({ required }, index) => required && !values[index]);
  if (missing >= 0)
    return dialog.open({ ...form, focus: missing, problem: `${form.fields[missing]?.label} is empty.` });
  dialog.close();
  try {
    await form.submit(...values);
  } catch (error) {
    notice.clear();
    dialog.open({ ...form, problem: describeError(error) });
  }
}

export function formKeys(form: Form): Binding[] {
  const { length } = form.fields;
  const turn = (by: number) => (dashboard: Dashboard) =>
    dashboard.dialog.open({ ...form, focus: (form.focus + by + length) % length });
  return [
    { keys: ['enter'], description: 'Save', hint: form.verb ?? 'save', run: (dashboard) => submit(dashboard, form) },
    { keys: ['tab', 'down'], description: 'Next field', hint: length > 1 ? 'next field' : undefined, run: turn(1) },
    { keys: ['shift+tab', 'up'], description: 'Previous field', run: turn(-1) },
    { ...CLOSE, description: 'Close it without saving', hint: 'cancel' },
  ];
}

export function formLayer({ dialog }: Dashboard, form: Form): Layer {
  const change = (editor: Editor): void => {
    const fields = form.fields.map((field, index) => (index === form.focus ? { ...field, editor } : field));
    dialog.open({ ...form, fields, problem: undefined });
  };
  return { bindings: formKeys(form), field: { editor: form.fields[form.focus]?.editor ?? editorOf(), change } };
}

function choose({ dialog }: Dashboard, choice: Choice | undefined): Outcome {
  if (!choice || choice.disabled) return;
  dialog.close();
  return choice.run();
}

export function menuLayer({ dialog }: Dashboard, menu: Menu): Layer {
  const choices = matchingChoices(menu);
  const { query, cursor } = menu;
  const moveTo = (index: number) => () => dialog.open({ ...menu, cursor: clamp(index, 0, choices.length - 1) });
  const letters = (...keys: string[]): string[] => (query ? [] : keys);
  const shortcuts = choices.flatMap((choice): Binding[] =>
    letters(choice.shortcut ?? '').map((key) => ({
      keys: [key],
      description: choice.label,
      run: (dashboard) => choose(dashboard, choice),
    })),
  );
  const bindings: Binding[] = [
    { keys: ['enter'], description: 'Choose', hint: 'choose', run: (dashboard) => choose(dashboard, choices[cursor]) },
    { keys: ['down', 'tab', 'ctrl+n', ...letters('j')], description: 'Down', hint: 'down', run: moveTo(cursor + 1) },
    { keys: ['up', 'shift+tab', 'ctrl+p', ...letters('k')], description: 'Up', hint: 'up', run: moveTo(cursor - 1) },
    { keys: ['pagedown'], description: 'Down a page', run: moveTo(cursor + PAGE) },
    { keys: ['pageup'], description: 'Up a page', run: moveTo(cursor - PAGE) },
    { ...CLOSE, keys: [...CLOSE.keys, ...letters('q')] },
    ...shortcuts,
  ];
  const change = (editor: Editor): void => dialog.open({ ...menu, query: editor, cursor: 0 });
  return { bindings, field: query && { editor: query, change } };
}

export function helpLayer({ dialog }: Dashboard, help: Help, lastTop: number): Layer {
  const scroll = (by: number) => () => dialog.open({ ...help, top: clamp(help.top + by, 0, lastTop) });
  return {
    bindings: [
      { keys: ['down', 'j'], description: 'Down', hint: 'down', run: scroll(1) },
      { keys: ['up', 'k'], description: 'Up', hint: 'up', run: scroll(-1) },
      { keys: ['pagedown', ' '], description: 'Down a page', run: scroll(PAGE) },
      { keys: ['pageup'], description: 'Up a page', run: scroll(-PAGE) },
      { ...CLOSE, keys: [...CLOSE.keys, 'q', '?', 'enter'] },
    ],
  };
}

/** The list narrows as the user types, and the arrows still move in it. */
export function filterLayer({ view }: Dashboard, listKeys: Binding[]): Layer {
  const stop = (): void => view.setState({ filtering: false });
  const clear = (): void => {
    view.move({ filter: editorOf() });
    stop();
  };
  const moves = listKeys.flatMap(({ keys: [key = ''], ...binding }) =>
    /^(page)?(up|down)$/.test(key) ? [{ ...binding, keys: [key] }] : [],
  );
  const change = (filter: Editor): void => view.move({ filter, cursor: { key: null, index: 0 }, top: 0, left: 0 });
  return {
    bindings: [
      { keys: ['enter', 'tab'], description: 'Keep the filter', hint: 'keep', run: stop },
      { keys: CLOSE.keys, description: 'Clear the filter', hint: 'clear', run: clear },
      ...moves,
    ],
    field: { editor: view.place().filter, change },
  };
}

/** Returns whether the layer's field took the key. */
export function typeInto({ field }: Layer, key: string): boolean {
  const edited = field && edit(field.editor, key);
  if (edited) field.change(edited);
  return edited !== undefined;
}

export function pasteInto({ field }: Layer, text: string): boolean {
  field?.change(insert(field.editor, text));
  return field !== undefined;
}
