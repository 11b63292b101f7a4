const PLACEHOLDERS = ['brief', 'prompt', 'root'] as const;
/** A shell's `${name}` and JSON's braces are left alone. */
const PLACEHOLDER = /(?<!\$)\{(\w+)\}/g;

export type TemplateValues = Record<(typeof PLACEHOLDERS)[number], string>;

function placeholdersIn(word: string): string[] {
  return [...word.matchAll(PLACEHOLDER)].map(([, name = '']) => name);
}

export function hasPlaceholder(template: readonly string[], name: keyof TemplateValues): boolean {
  return template.flatMap(placeholdersIn).includes(name);
}

/** What is wrong with an argv template, and the place of the word to blame. */
export function findTemplateFault(template: readonly string[]): { problem: string; word?: number } | undefined {
  const [program = ''] = template;
  if (!program.trim() || placeholdersIn(program).length > 0) return { problem: 'expected a program first', word: 0 };
  for (const [word, text] of template.entries()) {
    const unknown = placeholdersIn(text).find((name) => !PLACEHOLDERS.some((known) => known === name));
    const known = PLACEHOLDERS.map((name) => `{${name}}`).join(', ');
    if (unknown) return { problem: `{${unknown}} is not one of ${known}`, word };
  }
  if (hasPlaceholder(template, 'brief') || hasPlaceholder(template, 'prompt')) return undefined;
  return { problem: 'needs {brief} or {prompt}, or the agent would never see the brief' };
}

/** Each word stays one argument, and a value is never searched for placeholders itself. */
export function fillTemplate(template: readonly string[], values: TemplateValues): string[] {
  return template.map((word) => word.replace(PLACEHOLDER, (_, name: keyof TemplateValues) => values[name]));
}
