/** `delivered`: all of the brief was served. `missed`: the session ended before that. */
export type HandoffStatus = 'prepared' | 'delivered' | 'missed';

export interface Handoff {
  id: number;
  taskId: number;
  fromSessionId: number | null;
  fromProvider: string | null;
  toSessionId: number;
  toProvider: string;
  status: HandoffStatus;
  deliveredBy: 'hook' | 'mcp' | null;
  /** The size of the brief. Its text is never kept. */
  bytes: number;
  journalPosition: number;
  note: string | null;
  createdAt: string;
  deliveredAt: string | null;
}
