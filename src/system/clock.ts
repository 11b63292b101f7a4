/** Times are ISO 8601 in UTC everywhere, so they sort as text. */
export function now(): string {
  return new Date().toISOString();
}
