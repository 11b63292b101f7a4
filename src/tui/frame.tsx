import { Box, useWindowSize } from 'ink';
import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { Backdrop } from '../../components/backdrop.ts';
import { CountdownDialog } from '../../components/countdown-dialog.tsx';
import { Rows } from '../../components/rows.tsx';
import { TooSmall } from '../../components/too-small.tsx';
import { Browser } from '../../screens/browser.tsx';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';
import { duration } from '../domain/time.ts';
import { DialogView } from './dialog-view.tsx';
import { footerLine } from './footer.ts';
import { headerLines } from './header.ts';
import { currentScreen } from './keymap.ts';
import { isTooSmall, SMALLEST_WINDOW } from './layers.ts';

/** All that is on screen. It fills the window exactly, and is drawn only when a slice has changed. */
export function Frame({ dashboard }: { dashboard: Dashboard }): ReactElement {
  const { cache, view } = dashboard;
  const { columns: width, rows: height } = useWindowSize();
  const dialog = useStore(dashboard.dialog);
  const countdown = useStore(dashboard.countdown);
  useStore(dashboard.notice);
  useStore(dashboard.checkRun);
  useStore(view);
  useStore(cache);
  Object.assign(view.window, { width, height });
  cache.beginFrame();
  if (isTooSmall(view.window)) return <TooSmall window={view.window} smallest={SMALLEST_WINDOW} />;

  // Asking is enough to be drawn again when "2m ago" has become "3m ago".
  cache.now(reads.minute);
  const screen = currentScreen(dashboard);
  const header = headerLines(dashboard, width);
  const body = { dashboard, width, height: height - header.length - 1 };
  return (
    <Box flexDirection="column" width={width} height={height}>
      <Backdrop value={dialog !== null || countdown !== null}>
        <Rows lines={header} width={width} />
        {'listing' in screen ? <Browser {...body} listing={screen.listing} /> : <screen.View {...body} />}
      </Backdrop>
      <Rows lines={[countdown ? [] : footerLine(dashboard, width)]} width={width} />
      {dialog && <DialogView dashboard={dashboard} dialog={dialog} />}
      {countdown && (
        <CountdownDialog
          window={view.window}
          title="Relay"
          text={`${countdown.what} in ${duration(countdown.leftMs)}.`}
        />
      )}
    </Box>
  );
}
