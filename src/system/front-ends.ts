interface FrontEnds {
  mcp: { runMcp(dir?: string): Promise<void>; toolNames(): { read: string[]; session: string[] } };
  tui: { runDashboard(dir: string): Promise<void> };
}

// The one place where an import points down the layers. The bundler turns each into a load of that front end's bundle.
const LOADERS: { [Name in keyof FrontEnds]: () => Promise<FrontEnds[Name]> } = {
  mcp: () => import('../mcp/main.ts'),
  tui: () => import('../tui/main.tsx'),
};

/** Lets the CLI start another front end without carrying its code. */
export function loadFrontEnd<Name extends keyof FrontEnds>(name: Name): Promise<FrontEnds[Name]> {
  return LOADERS[name]();
}
