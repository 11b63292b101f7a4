import { describeAbandoned, describeRecovered } from '../../core/recovery/describe.ts';
import type { Recovery, RecoveryPlan } from '../../core/recovery/recover.ts';
import { oneLine } from '../../domain/text.ts';
import type { Lines } from '../output.ts';

function orNothing(lines: string[]): Lines {
  return lines.length > 0 ? lines.map(oneLine) : ['Nothing to recover.'];
}

export function recoveryPlanView({ sessions }: RecoveryPlan): Lines {
  return orNothing(sessions.map(describeAbandoned));
}

export function recoveryView({ sessions }: Recovery): Lines {
  return orNothing(sessions.map(describeRecovered));
}
