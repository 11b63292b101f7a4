import { paginate } from '../text.ts';

const LABEL_ROOM = 100;

/** Splits a brief for a provider that limits each hook's output. Hooks finish in any order, so parts are numbered. */
export function splitBrief(text: string, hookLimit: number | null): string[] {
  if (hookLimit === null || text.length <= hookLimit) return [text];
  const pages = paginate(text, hookLimit - LABEL_ROOM);
  return pages.map((page, index) => `[baton brief, part ${index + 1} of ${pages.length}]\n${page}`);
}
