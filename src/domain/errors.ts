export type ErrorCode =
  | 'agent_alive'
  | 'bad_export'
  | 'bad_input'
  | 'bad_project'
  | 'bad_settings'
  | 'conversation_gone'
  | 'damaged_state'
  | 'git_failed'
  | 'git_missing'
  | 'launch_failed'
  | 'logs_off'
  | 'missing_commit'
  | 'newer_schema'
  | 'no_check'
  | 'no_conversation'
  | 'no_task'
  | 'no_terminal'
  | 'not_found'
  | 'other_branch'
  | 'other_repository'
  | 'outside_conversation'
  | 'provider_missing'
  | 'restore_interrupted'
  | 'session_ended'
  | 'task_closed'
  | 'tree_changed'
  | 'unexpected'
  | 'unknown_provider'
  | 'worktree_held'
  | 'write_failed';

/** A refusal: what went wrong, and what the user can do about it. */
export class BatonError extends Error {
  override readonly name = 'BatonError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly hint: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The `code` that Node and SQLite put on their errors. */
export function systemCode(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code ?? '');
}

const DAMAGED = /^SQLITE_(CORRUPT|NOTADB)/;
const FULL = /^(ENOSPC|EDQUOT|SQLITE_FULL)/;
const UNWRITTEN = /^(EFBIG|EIO|SQLITE_IOERR)/;
const DENIED = /^(EACCES|EPERM|EROFS|SQLITE_(READONLY|CANTOPEN|PERM))/;

export function damagedDatabase(reason: string, options?: ErrorOptions): BatonError {
  return new BatonError('damaged_state', `baton's database is damaged: ${reason}.`, 'Run `baton doctor`.', options);
}

export function diskFull(options?: ErrorOptions): BatonError {
  return new BatonError('write_failed', 'The disk is full.', 'Free some space and try again.', options);
}

export function writeRefused(reason: string, options?: ErrorOptions): BatonError {
  const hint = 'The disk may be full, or a limit on the size of files reached. Make room and try again.';
  return new BatonError('write_failed', `The disk refused a write: ${reason}.`, hint, options);
}

/** Gives any thrown value a message and a hint, so that no front end shows a stack trace. */
export function asBatonError(error: unknown): BatonError {
  if (error instanceof BatonError) return error;
  const message = error instanceof Error ? error.message : String(error);
  const code = systemCode(error);
  const options = { cause: error };
  if (DAMAGED.test(code)) return damagedDatabase(message, options);
  if (FULL.test(code)) return diskFull(options);
  if (UNWRITTEN.test(code)) return writeRefused(message, options);
  if (DENIED.test(code)) {
    const hint = 'Check the permissions, and that the folder is not read-only here. An agent should use the MCP tools.';
    return new BatonError('write_failed', `Access was refused: ${message}.`, hint, options);
  }
  return new BatonError('unexpected', message, 'Run it again with BATON_DEBUG=1 for details.', options);
}
