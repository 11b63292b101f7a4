import { isNewer } from '../../domain/version.ts';
import { ANSWER_TIMEOUT_MS } from '../../providers/provider.ts';
import type { ProviderReport } from './probe.ts';

export const HANG = `did not answer \`--version\` within ${ANSWER_TIMEOUT_MS / 1000} s`;

export function describeVersion({ version, testedVersion, hung, custom }: ProviderReport): string {
  if (custom) return 'defined in your settings';
  const found = version ?? (hung ? HANG : 'version unknown');
  if (testedVersion === null) return `${found} (untested on the real CLI)`;
  if (version === null || version === testedVersion) return found;
  return `${version} (${isNewer(version, testedVersion) ? 'newer' : 'older'} than the tested ${testedVersion})`;
}
