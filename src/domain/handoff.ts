/**
 * `delivered`: all of the brief was served. `missed`: the session ended before that. `offered`: it was left in a file
 * for a provider that cannot say whether it read it.
 */
export type HandoffStatus = 'prepared' | 'delivered' | 'missed' | 'offered';

export type DeliveryRoute = 'hook' | 'mcp' | 'file';

export interface Handoff {
  id: number;
  taskId: number;
  fromSessionId: number | null;
  fromProvider: string | null;
  toSessionId: number;
  toProvider: string;
  status: HandoffStatus;
  deliveredBy: DeliveryRoute | null;
  /** The size of the brief. Its text is never kept. */
  bytes: number;
  journalPosition: number;
  note: string | null;
  createdAt: string;
  deliveredAt: string | null;
}
