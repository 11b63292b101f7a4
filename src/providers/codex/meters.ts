import type { Meter } from '../../domain/limit.ts';
import { asCount, asRecords, fromEpochSeconds, type LogRecord, timeOf } from '../log/record.ts';
import { findLast } from '../log/tail.ts';

function metersOf(record: LogRecord): Meter[] | undefined {
  const limits = record.payload?.type === 'token_count' ? record.payload.rate_limits : undefined;
  const at = timeOf(record);
  const windows = asRecords([limits?.primary, limits?.secondary]).filter(
    (window) => typeof window.used_percent === 'number',
  );
  if (!at || windows.length === 0) return undefined;
  return windows.map((window) => ({
    usedPercent: Math.min(100, asCount(window.used_percent)),
    windowMinutes: asCount(window.window_minutes) || null,
    resetsAt: fromEpochSeconds(window.resets_at),
    at,
  }));
}

export async function readMeters(logPath: string): Promise<Meter[]> {
  return (await findLast(logPath, '"used_percent"', metersOf)) ?? [];
}
