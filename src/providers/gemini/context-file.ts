/** Gemini puts a file of this name, from each folder of its workspace, at the start of every conversation. */
export const CONTEXT_FILE = 'GEMINI.md';

/** Tells this file from the user's own in a log. */
export const CONTEXT_MARK = '```baton-brief\n';

/** In a code block, since anywhere else Gemini would replace a word such as `@./notes` with that file. */
export function asContextFile(brief: string): string {
  const longest = (brief.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 0);
  const extra = '`'.repeat(longest);
  return `${extra}${CONTEXT_MARK}${brief}\n${extra}\`\`\`\n`;
}
