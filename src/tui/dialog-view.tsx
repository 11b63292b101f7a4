import type { ReactElement } from 'react';
import { FormDialog } from '../../components/form-dialog.tsx';
import { MenuDialog } from '../../components/menu-dialog.tsx';
import { Overlay } from '../../components/overlay.tsx';
import { PageDialog } from '../../components/page-dialog.tsx';
import { TextPanel } from '../../components/text-panel.tsx';
import type { Dashboard } from '../../store/dashboard.ts';
import { type Dialog, matchingChoices } from '../../store/dialog.ts';
import { helpPage } from './help.ts';
import { layOutPager } from './pager.ts';

export function DialogView({ dashboard, dialog }: { dashboard: Dashboard; dialog: Dialog }): ReactElement {
  const { window } = dashboard.view;
  if (dialog.kind === 'form') return <FormDialog {...dialog} window={window} />;
  if (dialog.kind === 'menu') {
    return <MenuDialog {...dialog} window={window} items={matchingChoices(dialog)} total={dialog.choices.length} />;
  }
  if (dialog.kind === 'pager') {
    return <PageDialog {...layOutPager(dashboard, dialog)} window={window} cursor={dialog.cursor} left={dialog.left} />;
  }
  const { size, lines } = helpPage(dashboard);
  return (
    <Overlay window={window} size={size}>
      <TextPanel {...size} title="Keys" lines={lines} top={dialog.top} focused opaque />
    </Overlay>
  );
}
