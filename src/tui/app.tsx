import { useApp, useInput, usePaste, useStdin } from 'ink';
import { type ReactElement, useEffect } from 'react';
import { ErrorBoundary } from '../../components/error-boundary.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { keepFresh } from '../../store/refresh.ts';
import { asBatonError } from '../domain/errors.ts';
import { Frame } from './frame.tsx';
import type { Keyboard } from './keyboard.ts';
import { keyNames } from './keys.ts';

export function App({ dashboard, keyboard }: { dashboard: Dashboard; keyboard: Keyboard }): ReactElement {
  const { exit, suspendTerminal } = useApp();
  const { stdin } = useStdin();
  useEffect(
    () => dashboard.terminal.attach({ exit, suspendTerminal, stdin }),
    [dashboard, exit, suspendTerminal, stdin],
  );
  useEffect(() => keepFresh(dashboard), [dashboard]);
  // The only listeners: Ink gives every key to every `useInput` there is.
  useInput((input, key) => {
    for (const name of keyNames(input, key)) keyboard.send({ key: name });
  });
  usePaste((paste) => keyboard.send({ paste }));
  return (
    <ErrorBoundary onError={(error) => exit(asBatonError(error))}>
      <Frame dashboard={dashboard} />
    </ErrorBoundary>
  );
}
