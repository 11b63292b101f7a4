import { createContext } from 'react';

/** True for what lies behind a dialog, which is drawn faint so that the dialog stands out. */
export const Backdrop = createContext(false);
