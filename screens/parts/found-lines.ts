import { BLANK, type Line, span } from '../../components/line.ts';
import type { Size } from '../../components/panel.tsx';
import { providerLabel } from '../../src/core/providers/label.ts';
import type { NativeConversation } from '../../src/domain/log/events.ts';
import { ago } from '../../src/domain/time.ts';
import { now } from '../../src/system/clock.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';
import { requestStart } from './conversations.ts';
import { dayAndTime, field, warningLines } from './labels.ts';
import { lastLimit, limitStory } from './limits.ts';

const REQUEST_ROWS = 12;

/** A conversation that was started without baton, and what can be done with it. */
export function foundLines(dashboard: Dashboard, conversation: NativeConversation, { width, height }: Size): Line[] {
  const { provider, startedAt, updatedAt } = conversation;
  const limit = lastLimit(dashboard);
  const best = dashboard.cache.later(reads.choices).value?.find((choice) => choice.best);
  const keys: [key: string, effect: string][] = [
    ['x', best ? `continue it in ${best.label}` : 'continue it in any agent'],
    ['5', 'see the brief that it would get'],
    ['4', 'read the conversation'],
    ['N', 'start on something else'],
  ];
  const above = field('Agent', `${providerLabel(provider)}, started without baton`, width);
  const below = [
    ...field('When', `${dayAndTime(startedAt)}; last active ${ago(updatedAt, now())}`, width),
    ...(limit ? warningLines(`It ${limitStory(limit)}.`, width) : []),
    BLANK,
    ...keys.map(([key, effect]): Line => [span(key, 'title'), span(`  ${effect}`)]),
  ];
  const rows = Math.max(1, Math.min(REQUEST_ROWS, height - above.length - below.length));
  return [...above, ...field('Request', requestStart(conversation, width * rows), width, rows), ...below];
}
