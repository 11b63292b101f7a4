import { CommanderError } from 'commander';
import { asBatonError, systemCode } from '../domain/errors.ts';
import { reportError } from './output.ts';
import { createProgram, withDefaultCommand } from './program.ts';

const REFUSED = 1;
const BAD_USAGE = 2;

export async function runCli(args: string[]): Promise<void> {
  process.stdout.on('error', (error) => {
    // A reader such as `head` may stop early, and a terminal may close.
    if (!['EPIPE', 'EIO'].includes(systemCode(error))) fail(error);
  });
  process.stderr.on('error', () => {});
  try {
    await createProgram(args).parseAsync(withDefaultCommand(args), { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
    else fail(error);
  }
}

function fail(error: unknown): void {
  reportError(asBatonError(error));
  process.exitCode = REFUSED;
}
