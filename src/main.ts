/** Picks a front end and loads only that. The three that skip the CLI's parser are the ones an agent or a user waits on. */
export async function main(args: string[]): Promise<void> {
  const are = (...words: string[]): boolean =>
    args.length === words.length && words.every((word, index) => args[index] === word);

  if (args[0] === 'hook') return (await import('./hooks/main.ts')).runHook(args.slice(1));
  if (are('mcp', 'serve')) return (await import('./mcp/main.ts')).runMcp();
  if (are('mcp', 'serve', '--installed', args[3] ?? '')) {
    return (await import('./mcp/main.ts')).runInstalledMcp(args[3] ?? '');
  }
  if ((are() || are('tui')) && process.stdout.isTTY && process.stdin.isTTY) {
    return (await import('./tui/main.tsx')).runDashboard(process.cwd());
  }
  return (await import('./cli/main.ts')).runCli(args);
}
