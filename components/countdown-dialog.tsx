import type { ReactElement } from 'react';
import { BLANK, span } from './line.ts';
import { dialogWidth, Overlay } from './overlay.tsx';
import { Panel, type Size } from './panel.tsx';
import { wrap } from './wrap.ts';

export function CountdownDialog({ window, title, text }: { window: Size; title: string; text: string }): ReactElement {
  const width = dialogWidth(window);
  const lines = [...wrap(text, width - 4, { tone: 'strong', maxRows: 3 }), BLANK, [span('Any key cancels.', 'muted')]];
  const size = { width, height: lines.length + 2 };
  return (
    <Overlay window={window} size={size}>
      <Panel {...size} title={title} lines={lines} focused opaque />
    </Overlay>
  );
}
