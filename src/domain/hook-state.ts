/** Whether an agent started without baton gets baton's hooks and MCP server. */
export interface HookState {
  provider: string;
  /** `broken`: installed, but it will not all run. `unknown`: the provider's settings cannot be read. */
  status: 'absent' | 'installed' | 'disabled' | 'broken' | 'unknown';
  /** What is wrong, and what to do about it. */
  problem: string | null;
}

export function describeHookState({ provider, status, problem }: HookState): string {
  if (status === 'absent') return `not installed; \`baton hooks install ${provider}\` adds them`;
  if (status === 'disabled') return `disabled; \`baton hooks enable ${provider}\` switches them on`;
  return problem ? `${status}: ${problem}` : status;
}
