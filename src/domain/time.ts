const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** "40s", "12m", "1h 52m", "3d". */
export function duration(milliseconds: number): string {
  const span = Math.max(0, milliseconds);
  if (span < MINUTE) return `${Math.floor(span / 1000)}s`;
  if (span < HOUR) return `${Math.floor(span / MINUTE)}m`;
  if (span < DAY) return `${Math.floor(span / HOUR)}h ${Math.floor((span % HOUR) / MINUTE)}m`;
  return `${Math.floor(span / DAY)}d`;
}

export function ago(time: string, now: string): string {
  const span = Date.parse(now) - Date.parse(time);
  return span < MINUTE ? 'just now' : `${duration(span)} ago`;
}

const UNITS: Record<string, number> = { s: 1000, m: MINUTE, h: HOUR, d: DAY };

/** Milliseconds in "90s", "20m", "1.5h" or "7d". A bare number counts seconds. */
export function parseDuration(text: string): number | undefined {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([smhd]?)$/.exec(text.trim().toLowerCase()) ?? [];
  return amount === undefined ? undefined : Number(amount) * (UNITS[unit] ?? 1000);
}
