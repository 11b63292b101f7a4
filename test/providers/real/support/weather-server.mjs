// Stands for an MCP server that the user set up before baton came.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

serveStdio(() => {
  const server = new McpServer({ name: 'weather', version: '1' });
  server.registerTool('forecast', { description: 'The weather.', annotations: { readOnlyHint: true } }, () => ({
    content: [{ type: 'text', text: 'Light rain later' }],
  }));
  return server;
});
