/** Without a hook, only the prompt reaches the model. These words in it say where the brief is. */
export function pointerTo(briefFile: string): string {
  return `The baton brief is in the file ${JSON.stringify(briefFile)}. Read all of it first.`;
}

export const THEN_WAIT = 'Then wait for the user.';

const POINTER = /The baton brief is in the file ".*"\. Read all of it first\.(?:\n\nThen wait for the user\.)?/;

export function withoutPointer(text: string): string {
  return text.replace(POINTER, '').trim();
}
