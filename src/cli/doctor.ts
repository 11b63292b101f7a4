import { diagnose } from '../core/project/diagnose.ts';
import { type JsonOption, present } from './output.ts';
import { startProgress } from './progress.ts';
import { diagnosisView } from './views/diagnosis.ts';

export interface DoctorFlags extends JsonOption {
  provider?: string[];
  repair?: boolean;
}

export async function doctor(dir: string, flags: DoctorFlags): Promise<void> {
  const progress = startProgress();
  const diagnosis = await diagnose(dir, flags.provider ?? [], {
    repair: flags.repair,
    onProgress: (what, checked) => progress.show(() => `Verifying snapshots: ${checked} ${what}…`),
  }).finally(progress.clear);
  present(flags, diagnosis, diagnosisView);
  if (diagnosis.state?.damage.length) process.exitCode = 1;
}
