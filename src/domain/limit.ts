import type { LimitKind } from './log/events.ts';

/** A provider's refusal to go on, taken from a structured record and never from text. */
export interface Limit {
  kind: LimitKind;
  at: string;
  /** Null when the provider did not say. */
  resetsAt: string | null;
}

/** How much of one quota is used. */
export interface Meter {
  usedPercent: number;
  /** The length of the quota's period. */
  windowMinutes: number | null;
  resetsAt: string | null;
  at: string;
}
