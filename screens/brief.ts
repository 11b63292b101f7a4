import { BLANK, type Line, span, spread } from '../components/line.ts';
import { meter } from '../components/meter.ts';
import { wrap } from '../components/wrap.ts';
import type { BriefPreview } from '../src/core/handoffs/preview.ts';
import { providerLabel } from '../src/core/providers/label.ts';
import { describeOmission } from '../src/domain/brief/frame.ts';
import { byteLength } from '../src/domain/text.ts';
import type { Answer } from '../store/cache.ts';
import type { Dashboard } from '../store/dashboard.ts';
import { memoLast } from '../store/memo.ts';
import { reads } from '../store/reads.ts';
import { copyBrief } from './actions/copy-brief.ts';
import { activeTask, withTask } from './actions/task.ts';
import type { Listing, ListRow } from './listing.ts';
import { heading, muted } from './parts/labels.ts';
import type { Screen } from './screen.ts';

interface Part {
  name: string;
  title: string;
  text: string;
}

/** The brief of the provider that `x` would offer. */
function nextBrief(dashboard: Dashboard): Answer<BriefPreview> {
  const { cache } = dashboard;
  const task = activeTask(dashboard);
  const choices = cache.later(reads.choices);
  const status = cache.later(reads.status);
  if (!task || !choices.current || !status.current) return { current: false };
  const answer = cache.later(reads.brief, task.id, choices.value?.find(({ best }) => best)?.name, status.value);
  return answer.error || answer.value?.taskId === task.id ? answer : { current: false };
}

const toRows = memoLast((brief: BriefPreview | undefined): ListRow<Part>[] => {
  if (!brief) return [];
  const { text, bytes, budget, provider, omissions } = brief;
  const whole = {
    name: 'All of it',
    title: `What ${provider ? providerLabel(provider) : 'any agent'} would get`,
    text,
  };
  const sections = text
    .split(/^(?=## )/m)
    .slice(1)
    .map((part) => ({ name: part.slice(3, part.indexOf('\n')), title: 'One section', text: part }));
  const leftOut = omissions.map((omission): Line => [span('! ', 'warning'), span(describeOmission(omission))]);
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
  preview: (_, { title, text }, width) => ({ title, lines: toLines(text, width) }),
  empty: (dashboard) => {
    const { error } = nextBrief(dashboard);
    if (error) return { heading: error.message, text: error.hint, keys: [['r', 'try again']] };
    if (activeTask(dashboard)) return undefined;
    return {
      heading: 'No task, so no brief',
      text: 'The brief is what the next agent starts with. It is built from the journal and from Git, with no model.',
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
      run: (dashboard) => withTask(dashboard, 'A brief describes a task.', (task) => copyBrief(dashboard, task.id)),
    },
  ],
};
