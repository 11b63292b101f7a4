import type { Dashboard } from '../../store/dashboard.ts';

/** Copies the form of the brief that needs no MCP: it tells the agent to use baton's commands. */
export async function copyBrief({ project, notice }: Dashboard, taskId: number | undefined): Promise<void> {
  const { previewBrief } = await import('../../src/core/handoffs/preview.ts');
  const { copyText } = await import('../../src/system/clipboard.ts');
  const { text, bytes } = await previewBrief(project, { taskId });
  if ((await copyText(text)) === 'system') {
    notice.say('done', `Copied the brief, ${bytes} bytes. Paste it into any agent.`);
  } else {
    const fallback = 'If nothing pastes, `baton handoff preview` prints it.';
    notice.say('warning', `Asked the terminal to copy the brief, ${bytes} bytes. ${fallback}`);
  }
}
