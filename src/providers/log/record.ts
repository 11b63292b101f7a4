/** One line of a log. Its shape is another program's business, so every field is checked where it is used. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type LogRecord = { [field: string]: any };

export function parseRecord(json: string): LogRecord | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is LogRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asRecords(value: unknown): LogRecord[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function asCount(value: unknown): number {
  return typeof value === 'number' && value > 0 ? value : 0;
}

/** The texts of a message's content, which is one string or a list of blocks. */
export function textsOf(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return asRecords(content)
    .map((block) => asText(block.text))
    .filter(Boolean);
}

export function timeOf({ timestamp }: LogRecord): string | null {
  if (typeof timestamp !== 'string') return null;
  const time = Date.parse(timestamp);
  // Times are compared as text, so all must be spelled alike. Most already are, and spelling is slow.
  return time && timestamp.length === 24 && timestamp.endsWith('Z') ? timestamp : new Date(time).toJSON();
}

export function fromEpochSeconds(seconds: unknown): string | null {
  return asCount(seconds) ? new Date(asCount(seconds) * 1000).toJSON() : null;
}
