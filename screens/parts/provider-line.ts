import { type Line, span, spread } from '../../components/line.ts';
import type { ProviderChoice } from '../../src/core/providers/choices.ts';
import type { Session } from '../../src/domain/session.ts';
import { muted } from './labels.ts';

export function providerLine(choice: ProviderChoice, running: Session | null, width: number): Line {
  const { name, label, installed, workedLast, best } = choice;
  if (running?.provider === name) return spread([span('● ', 'agent'), span(label)], [span('running', 'agent')], width);
  if (!installed) return spread(muted(`· ${label}`), muted(width < 28 ? 'missing' : 'not installed'), width);
  const state = workedLast ? muted('worked last') : best ? [span('next', 'accent')] : muted('installed');
  return spread([span('✓ ', 'good'), span(label)], state, width);
}
