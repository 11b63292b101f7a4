import { BLANK, type Line, span, spread } from '../components/line.ts';
import { meter } from '../components/meter.ts';
import { wrap } from '../components/wrap.ts';
import { providerLabel } from '../src/core/providers/label.ts';
import { byteLength } from '../src/domain/text.ts';
import type { Answer } from '../store/cache.ts';
import type { Dashboard } from '../store/dashboard.ts';
import { memoLast } from '../store/memo.ts';
import { reads } from '../store/reads.ts';
import { copyBrief } from './actions/copy-brief.ts';
import { activeTask, withSubject } from './actions/task.ts';
import type { Listing, ListRow } from './listing.ts';
import { conversationName, LOGS_OFF, logsAreOff, outsideConversation } from './parts/conversations.ts';
import { below } from './parts/diff-preview.ts';
import { heading, muted, warningLines } from './parts/labels.ts';
import type { Screen } from './screen.ts';

const WHOLE = 'All of it';

interface Part {
  name: string;
  title: string;
  text: string;
}

type Brief = Awaited<ReturnType<typeof reads.brief.load>>;

/** The brief of the provider that `x` would offer. It waits for all that it depends on, so as to be built once. */
function nextBrief(dashboard: Dashboard): Answer<Brief> {
  const { cache } = dashboard;
  const task = activeTask(dashboard);
  const choices = cache.later(reads.choices);
  const status = cache.later(reads.status);
  const conversation = task ? undefined : outsideConversation(dashboard);
  if (!(task || conversation) || !choices.current || !status.current) return { current: false };
  const provider = choices.value?.find(({ best }) => best)?.name;
  const answer = cache.later(reads.brief, task?.id, provider, [status.value, conversation]);
  return answer.error || !task || answer.value?.taskId === task.id ? answer : { current: false };
}

/** What the user should know before it is sent. */
function remarks(dashboard: Dashboard, width: number): Line[] {
  const conversation = outsideConversation(dashboard);
  const texts = [...(nextBrief(dashboard).value?.warnings ?? []), ...(logsAreOff(dashboard) ? [LOGS_OFF] : [])];
  const lines = texts.flatMap((text) => warningLines(text, width));
  if (conversation) {
    const name = conversationName(conversation, 40);
    const text = activeTask(dashboard)
      ? `Not included, until you attach it: ${name}.`
      : `Made from ${name}. Nothing is stored yet.`;
    lines.push(...wrap(text, width, { lead: [span('› ', 'accent')], tone: 'accent' }));
  }
  return lines.length > 0 ? [...lines, muted('─'.repeat(width))] : [];
}

const toRows = memoLast((brief: Brief | undefined): ListRow<Part>[] => {
  if (!brief) return [];
  const { text, bytes, budget, provider, omissions } = brief;
  const whole = {
    name: WHOLE,
    title: `What ${provider ? providerLabel(provider) : 'any agent'} would get`,
    text,
  };
  const sections = text
    .split(/^(?=## )/m)
    .slice(1)
    .map((part) => ({ name: part.slice(3, part.indexOf('\n')), title: 'One section', text: part }));
  const leftOut = omissions.map((omission): Line => [span('! ', 'warning'), span(omission)]);
  const footer = [
    BLANK,
    ...(leftOut.length > 0
      ? [heading('Left out'), ...leftOut]
      : [[span('✓ ', 'good'), ...muted('Nothing is left out')]]),
  ];
  return [
    { label: () => muted(`${bytes} of ${budget} bytes`) },
    { label: (width) => meter(bytes, budget ?? bytes, width, 'accent') },
    ...[whole, ...sections].map((part) => ({ key: part.name, value: part })),
    ...footer.map((line) => ({ label: () => line })),
  ];
});

const toLines = memoLast((text: string, width: number): Line[] =>
  text
    .trimEnd()
    .split('\n')
    .flatMap((line) => {
      const marker = /^\s*[->] /.exec(line)?.[0] ?? '';
      const tone = line.startsWith('#') ? 'title' : 'plain';
      return wrap(line.slice(marker.length), width, { tone, lead: muted(marker) });
    }),
);

const listing: Listing<Part> = {
  title: 'Brief',
  share: 0.3,
  rows: (dashboard) => toRows(nextBrief(dashboard).value),
  line: ({ name, text }, width) => spread([span(name)], muted(String(byteLength(text))), width),
  text: ({ text }) => text,
  preview: (dashboard, { name, title, text }, width) => ({
    title,
    lines: below(name === WHOLE ? remarks(dashboard, width) : [], toLines(text, width)),
  }),
  empty: (dashboard) => {
    const { error } = nextBrief(dashboard);
    if (error) return { heading: error.message, text: error.hint, keys: [['r', 'try again']] };
    if (activeTask(dashboard) || outsideConversation(dashboard) || !dashboard.cache.later(reads.outside).current)
      return undefined;
    return {
      heading: 'No task, so no brief',
      text: 'The brief is what the next agent starts with. It is built from the journal, logs and Git, with no model.',
      keys: [['N', 'start a task']],
    };
  },
};

export const brief: Screen = {
  id: 'brief',
  title: 'Brief',
  listing,
  bindings: [
    {
      keys: ['y'],
      description: 'Copy the brief, for any other agent',
      hint: 'copy',
      run: (dashboard) =>
        withSubject(dashboard, 'A brief describes a task.', ({ taskId }) => copyBrief(dashboard, taskId)),
    },
  ],
};
