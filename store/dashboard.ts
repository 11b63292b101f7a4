import type { Project } from '../src/core/project/project.ts';
import { type Cache, createCache } from './cache.ts';
import { type CheckRunSlice, createCheckRun } from './check-run.ts';
import { type CountdownSlice, createCountdown } from './countdown.ts';
import { createDialog, type DialogSlice } from './dialog.ts';
import { createNotice, type NoticeSlice } from './notice.ts';
import { Terminal } from './terminal.ts';
import { createView, type ViewSlice } from './view.ts';

/** The slices, side by side. Keys read and write them at once, without waiting for a frame. */
export interface Dashboard {
  project: Project;
  cache: Cache;
  view: ViewSlice;
  dialog: DialogSlice;
  notice: NoticeSlice;
  checkRun: CheckRunSlice;
  countdown: CountdownSlice;
  terminal: Terminal;
}

export function createDashboard(project: Project): Dashboard {
  const terminal = new Terminal();
  return {
    project,
    cache: createCache(project),
    view: createView(),
    dialog: createDialog(),
    notice: createNotice(),
    checkRun: createCheckRun(),
    countdown: createCountdown(terminal.quitSignal),
    terminal,
  };
}
