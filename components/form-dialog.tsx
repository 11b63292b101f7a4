import type { ReactElement } from 'react';
import { BLANK, fill, type Line, span } from './line.ts';
import { type Editor, editorLine, shown, textOf } from './line-editor.ts';
import { dialogLimit, dialogWidth, Overlay } from './overlay.tsx';
import { Panel, type Size } from './panel.tsx';
import { wrap } from './wrap.ts';

export interface FormDialogProps {
  window: Size;
  title: string;
  intro?: string;
  fields: readonly { label: string; placeholder?: string; editor: Editor }[];
  focus: number;
  problem?: string;
}

export function FormDialog({ window, title, intro, fields, focus, problem }: FormDialogProps): ReactElement {
  const width = dialogWidth(window);
  const room = width - 4;
  const labelWidth = Math.max(...fields.map(({ label }) => label.length)) + 2;
  const rows = fields.map(({ label, placeholder = '', editor }, index): Line => {
    const text = textOf(editor);
    const focused = index === focus;
    const value = focused ? editorLine(editor, room - labelWidth - 2) : [span(shown(text.slice(0, room * 8)))];
    const prompt = [span(placeholder[0] ?? ' ', focused ? 'caret' : 'muted'), span(placeholder.slice(1), 'muted')];
    return [
      span(focused ? '▸ ' : '  ', 'accent'),
      ...fill([span(label, focused ? 'title' : 'plain')], labelWidth),
      ...(text ? value : prompt),
    ];
  });
  const above = intro ? [...wrap(intro, room, { tone: 'muted', maxRows: 2 }), BLANK] : [BLANK];
  const below = problem ? [BLANK, ...wrap(problem, room, { lead: [span('× ', 'bad')], maxRows: 3 })] : [BLANK];
  const lines = [...above, ...rows, ...below];
  const size = { width, height: Math.min(lines.length + 2, dialogLimit(window)) };
  return (
    <Overlay window={window} size={size}>
      <Panel {...size} title={title} lines={lines} focused opaque />
    </Overlay>
  );
}
