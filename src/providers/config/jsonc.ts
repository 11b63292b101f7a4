import { stripComments } from 'jsonc-parser';
import { json } from './json.ts';
import type { Syntax } from './syntax.ts';

/** JSON with comments. Blanking them keeps the line numbers of faults. */
export const jsonc: Syntax = { ...json, parse: (text) => json.parse(stripComments(text, ' ')) };
