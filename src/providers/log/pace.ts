const SLICE_MS = 6;

let resumedAt = 0;

/** Whether reading has held the event loop long enough that keys and frames should get their turn. */
export function isPauseDue(): boolean {
  return Date.now() - resumedAt >= SLICE_MS;
}

export async function pause(): Promise<void> {
  await new Promise(setImmediate);
  resumedAt = Date.now();
}
