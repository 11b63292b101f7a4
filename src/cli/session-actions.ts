import type { Command } from 'commander';
import { changesBetween } from '../core/checkpoints/compare.ts';
import { listSessionRows, type SessionRow, showConversation } from '../core/conversations/list.ts';
import { findUnrecognised } from '../core/conversations/native.ts';
import type { SessionRef } from '../core/conversations/transcript.ts';
import type { Project } from '../core/project/project.ts';
import { showSession } from '../core/sessions/read.ts';
import { findActiveTask } from '../core/tasks/read.ts';
import { BatonError } from '../domain/errors.ts';
import type { LogLine } from '../domain/log/lines.ts';
import { hasTerminal, ownTaskId, recoverFirst } from './context.ts';
import { type ListFlags, presentList } from './options.ts';
import { type JsonOption, present, print, tell } from './output.ts';
import { conversationView, hitsView, logLineView } from './views/conversation.ts';
import { sessionListView, sessionView } from './views/session.ts';
import { entryLine } from './views/task.ts';

export async function list(project: Project, flags: ListFlags): Promise<void> {
  const read = async (limit: number | undefined): Promise<SessionRow[]> => {
    const rows = await listSessionRows(project, limit);
    for (const problem of rows.length === 0 ? await findUnrecognised(project) : []) tell(`! ${problem}`);
    return rows;
  };
  await presentList(flags, read, sessionListView);
}

async function describe(project: Project, ref: SessionRef): Promise<{ record: object; print(): void }> {
  if (typeof ref === 'string') {
    const conversation = await showConversation(project, ref);
    return { record: conversation, print: () => print(conversationView(conversation)) };
  }
  const session = showSession(project, ref);
  const record = {
    ...session,
    changes: await changesBetween(project, session.firstCheckpoint, session.lastCheckpoint),
  };
  return { record, print: () => print(sessionView(record)) };
}

export async function show(
  project: Project,
  ref: SessionRef,
  flags: JsonOption & { transcript?: boolean },
): Promise<void> {
  const described = await describe(project, ref);
  const transcript: LogLine[] | undefined = flags.transcript ? [] : undefined;
  if (!flags.json) described.print();
  if (transcript) {
    const { readTranscript } = await import('../core/conversations/transcript.ts');
    await readTranscript(project, ref, (line) => (flags.json ? transcript.push(line) : print(logLineView(line))));
  }
  if (flags.json) present(flags, { ...described.record, transcript }, () => []);
}

export async function search(
  project: Project,
  words: string[],
  flags: ListFlags & { pin?: number; as?: string },
  command: Command,
): Promise<void> {
  const { PIN_KINDS, pinHit, searchHistory } = await import('../core/conversations/search.ts');
  const kind = PIN_KINDS.find((name) => name === flags.as?.toLowerCase());
  if (flags.as && !(kind && flags.pin)) command.error(`error: --as goes with --pin, and takes ${PIN_KINDS.join(', ')}`);
  const taskId = ownTaskId(project);
  const limit = flags.all ? undefined : Math.max(flags.limit, flags.pin ?? 0);
  const { hits, total, partial, problems } = await searchHistory(project, { query: words.join(' '), taskId, limit });
  for (const problem of problems) tell(`! ${problem}`);
  if (flags.pin === undefined) {
    if (partial) tell('No line holds every word. These hold some.');
    present(flags, hits, hitsView);
    if (total > hits.length && hits.length === limit) tell(`Showing ${hits.length}. Add --all for more.`);
    return;
  }
  const hit = hits[flags.pin - 1];
  if (!hit)
    throw new BatonError('not_found', `There is no hit ${flags.pin}.`, 'Run the search without --pin to see them.');
  await recoverFirst(project);
  present(flags, pinHit(project, hit, { kind, taskId }), ({ id, entries }) => [
    `Pinned to task #${id}`,
    ...entries.map(entryLine),
  ]);
}

export async function adopt(
  project: Project,
  id: string | undefined,
  flags: JsonOption & { attach?: boolean; newTask?: boolean },
): Promise<void> {
  const { adoptConversation, findAdoptable } = await import('../core/conversations/adopt.ts');
  const { describeAdoption, describeConversation } = await import('../core/conversations/describe.ts');
  await recoverFirst(project);
  const conversation = await findAdoptable(project, id);
  const active = findActiveTask(project);
  let { attach } = flags;
  if (active && !attach && !flags.newTask) {
    const question = `Task #${active.id} is active, and this is ${describeConversation(conversation)}`;
    const choices = [
      { key: 'a', label: `Attach it to task #${active.id}` },
      { key: 'n', label: 'Make a new task from it' },
    ];
    const choice = hasTerminal() ? await (await import('./choose.ts')).choose(question, choices) : undefined;
    if (!choice) throw new BatonError('outside_conversation', question, 'Add --attach or --new-task.');
    attach = choice.key === 'a';
  }
  const adopted = await adoptConversation(project, { nativeId: conversation.nativeId, attach });
  present(flags, adopted, () => [describeAdoption(adopted, 'done')]);
}
