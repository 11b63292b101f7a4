export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(value, highest));
}

/** The first row in view, moved as little as it takes to show the cursor with a row to spare. */
export function follow(top: number, cursor: number, height: number, total: number): number {
  const spare = height > 2 ? 1 : 0;
  return clamp(clamp(top, cursor + spare - height + 1, cursor - spare), 0, total - height);
}
