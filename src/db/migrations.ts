/** The schema version is the number of migrations applied. A released migration never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE project (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    name TEXT NOT NULL
  ) STRICT;

  CREATE TABLE tasks (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    ticket TEXT,
    base_commit TEXT,
    branch TEXT,
    created_at TEXT NOT NULL,
    updated_at TEXT NOT NULL,
    done_when TEXT,
    -- Last, so that listing tasks never reads a long one.
    objective TEXT NOT NULL
  ) STRICT;

  CREATE TABLE active_tasks (
    worktree TEXT PRIMARY KEY,
    task_id INTEGER NOT NULL REFERENCES tasks
  ) STRICT;

  CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    task_id INTEGER NOT NULL REFERENCES tasks,
    worktree TEXT NOT NULL,
    provider TEXT NOT NULL,
    binding TEXT UNIQUE,
    status TEXT NOT NULL,
    pid INTEGER,
    started_at TEXT NOT NULL,
    ended_at TEXT,
    exit_code INTEGER,
    signal TEXT
  ) STRICT;
  CREATE INDEX sessions_by_task ON sessions (task_id);
  CREATE INDEX sessions_running ON sessions (worktree) WHERE status = 'running';

  CREATE TABLE conversations (
    id INTEGER PRIMARY KEY,
    session_id INTEGER NOT NULL REFERENCES sessions,
    native_id TEXT NOT NULL,
    log_path TEXT,
    -- 1 when the session ended without the provider having written a log.
    unused INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX conversations_by_session ON conversations (session_id);
  CREATE INDEX conversations_by_native_id ON conversations (native_id);

  CREATE TABLE ignored_conversations (native_id TEXT PRIMARY KEY) STRICT;

  CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    task_id INTEGER NOT NULL REFERENCES tasks,
    kind TEXT NOT NULL,
    closes INTEGER REFERENCES entries,
    author TEXT NOT NULL,
    session_id INTEGER REFERENCES sessions,
    created_at TEXT NOT NULL,
    text TEXT NOT NULL,
    reason TEXT
  ) STRICT;
  CREATE INDEX entries_by_task ON entries (task_id);
  CREATE TRIGGER entries_stay BEFORE UPDATE ON entries BEGIN SELECT raise(ABORT, 'the journal is append-only'); END;
  CREATE TRIGGER entries_remain BEFORE DELETE ON entries BEGIN SELECT raise(ABORT, 'the journal is append-only'); END;

  CREATE TABLE checkpoints (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    task_id INTEGER NOT NULL REFERENCES tasks,
    session_id INTEGER REFERENCES sessions,
    worktree TEXT NOT NULL,
    kind TEXT NOT NULL,
    journal_position INTEGER NOT NULL,
    branch TEXT,
    head TEXT,
    tree TEXT NOT NULL,
    created_at TEXT NOT NULL,
    note TEXT,
    skipped TEXT NOT NULL
  ) STRICT;
  CREATE INDEX checkpoints_by_task ON checkpoints (task_id);
  CREATE INDEX checkpoints_by_session ON checkpoints (session_id);

  CREATE TABLE handoffs (
    id INTEGER PRIMARY KEY,
    from_session_id INTEGER REFERENCES sessions,
    to_session_id INTEGER NOT NULL UNIQUE REFERENCES sessions,
    bytes INTEGER NOT NULL,
    journal_position INTEGER NOT NULL,
    -- One bit for each part of the brief that no hook has served yet.
    unserved_parts INTEGER NOT NULL,
    delivered_by TEXT,
    delivered_at TEXT,
    note TEXT
  ) STRICT;
  `,
  `
  CREATE TABLE checks (
    id INTEGER PRIMARY KEY,
    task_id INTEGER REFERENCES tasks,
    worktree TEXT NOT NULL,
    name TEXT NOT NULL,
    command TEXT NOT NULL,
    tree TEXT NOT NULL,
    result TEXT NOT NULL,
    exit_code INTEGER,
    started_at TEXT NOT NULL,
    ended_at TEXT NOT NULL,
    -- The files that changed while it ran, as JSON; null when none did.
    voided_by TEXT,
    -- The state of each nested repository, as JSON.
    nested TEXT NOT NULL DEFAULT '[]',
    output TEXT NOT NULL
  ) STRICT;
  CREATE INDEX checks_by_worktree ON checks (worktree, name);
  CREATE INDEX checks_by_tree ON checks (tree);

  -- Rows that were written here need no stored identity: theirs is derived from what never changes in them.
  CREATE TABLE imported_tasks (task_id INTEGER PRIMARY KEY REFERENCES tasks, uid TEXT NOT NULL UNIQUE) STRICT;
  CREATE TABLE imported_entries (entry_id INTEGER PRIMARY KEY REFERENCES entries, uid TEXT NOT NULL) STRICT;

  CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    task_id INTEGER NOT NULL REFERENCES tasks,
    uid TEXT NOT NULL,
    direction TEXT NOT NULL,
    -- These three are JSON.
    follows TEXT NOT NULL,
    carried TEXT NOT NULL,
    replaced TEXT NOT NULL,
    UNIQUE (task_id, uid)
  ) STRICT;

  -- The database that the session was recorded in. A copy of the repository has another.
  ALTER TABLE sessions ADD COLUMN origin TEXT;
  -- The inode of that database's folder, which a move keeps and a copy does not.
  ALTER TABLE sessions ADD COLUMN origin_inode TEXT;
  ALTER TABLE sessions ADD COLUMN process_group INTEGER;
  -- 1 from the launch until its last checkpoint is taken.
  ALTER TABLE sessions ADD COLUMN unsettled INTEGER NOT NULL DEFAULT 0;
  UPDATE sessions SET unsettled = 1 WHERE status = 'running';
  CREATE INDEX sessions_unsettled ON sessions (worktree) WHERE unsettled;

  -- JSON, which most checkpoints share with the one before.
  CREATE TABLE snapshot_metadata (id INTEGER PRIMARY KEY, json TEXT NOT NULL UNIQUE) STRICT;
  ALTER TABLE checkpoints ADD COLUMN metadata_id INTEGER;

  -- A restore outlives its checkpoints, whose ids are never used again.
  CREATE TABLE restores (
    id INTEGER PRIMARY KEY,
    task_id INTEGER NOT NULL REFERENCES tasks,
    worktree TEXT NOT NULL,
    checkpoint_id INTEGER NOT NULL,
    safety_id INTEGER NOT NULL UNIQUE,
    status TEXT NOT NULL,
    undoes INTEGER REFERENCES restores,
    started_at TEXT NOT NULL,
    ended_at TEXT,
    -- These two are JSON.
    rolled_back TEXT NOT NULL,
    steps TEXT NOT NULL
  ) STRICT;
  `,
  `
  ALTER TABLE sessions ADD COLUMN limit_kind TEXT;

  -- Counts from providers' logs, which they outlive. The stamp tells whether the log has changed since.
  CREATE TABLE usage (
    native_id TEXT NOT NULL,
    day TEXT NOT NULL,
    task_id INTEGER NOT NULL REFERENCES tasks,
    provider TEXT NOT NULL,
    input INTEGER NOT NULL,
    cached_input INTEGER NOT NULL,
    output INTEGER NOT NULL,
    cost REAL,
    stamp TEXT NOT NULL,
    PRIMARY KEY (native_id, day)
  ) STRICT;
  `,
];

export const SCHEMA_VERSION = MIGRATIONS.length;
