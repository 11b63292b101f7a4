/** The first version number in a program's output, without the full stop of a sentence. */
export function findVersion(output: string): string | null {
  return /\d+\.\d+\.\d+(?:[-+][\w.-]*\w)?/.exec(output)?.[0] ?? null;
}

export function isNewer(version: string, other: string): boolean {
  return version.localeCompare(other, 'en', { numeric: true }) > 0;
}
