import { join } from 'node:path';
import { changeCounter, DATABASE_FILE, type Database, openCopyInMemory, openDatabase } from '../../db/connection.ts';
import { selectProjectName } from '../../db/project.ts';
import { asBatonError } from '../../domain/errors.ts';
import type { Location } from '../../domain/location.ts';
import { locate } from '../../git/locate.ts';
import { findLocation } from './find.ts';
import { findStateDir, hasState, settleStateDir } from './state-dir.ts';

/** One worktree's view of a project. Opening and reading create nothing; the first write creates the state. */
export class Project {
  #location: Location;
  #stored: { db: Database; stateDir: string } | undefined;
  #empty: Database | undefined;
  /** What reads see while the database cannot be opened for lack of space or permission. */
  #copy: Database | undefined;
  #settled = false;

  constructor(dir: string) {
    this.#location = findLocation(dir);
  }

  get location(): Location {
    if (!this.#location.git) {
      // An agent may run `git init` while the dashboard is open.
      const repository = locate(this.#location.root);
      if (repository?.root === this.#location.root) this.#location = repository;
    }
    return this.#location;
  }

  /** The name given to `init`, or else the folder's. */
  get name(): string {
    return selectProjectName(this.db) ?? this.location.name;
  }

  get stateDir(): string {
    return this.#stored?.stateDir ?? findStateDir(this.location);
  }

  get databasePath(): string {
    return join(this.stateDir, DATABASE_FILE);
  }

  get storeDir(): string {
    return join(this.stateDir, 'snapshots');
  }

  get hasState(): boolean {
    return this.#stored !== undefined || hasState(this.stateDir);
  }

  /** For the core's reads. A project without state reads as an empty one. */
  get db(): Database {
    if (this.hasState) return this.#openToRead();
    this.#empty ??= openDatabase(':memory:');
    return this.#empty;
  }

  /** Differs after any write, by this process or another. Cheap enough to poll. */
  changeCounter(): string {
    return this.hasState ? changeCounter(this.#openToRead()) : 'no state';
  }

  /** Call before putting anything into the state folder. */
  createState(): void {
    if (this.#settled) return;
    // State from before a `git init` moves only while nobody has it open.
    if (this.location.git && !this.stateDir.startsWith(this.location.git.commonDir)) this.close();
    settleStateDir(this.location);
    this.#open();
    this.#settled = true;
  }

  /** Runs `change` in one transaction, after every other writer has finished. */
  write<Result>(change: (db: Database) => Result): Result {
    this.createState();
    const db = this.#open();
    return db.transaction(change).immediate(db);
  }

  close(): void {
    this.#stored?.db.close();
    this.#stored = undefined;
  }

  #openToRead(): Database {
    try {
      return this.#open();
    } catch (error) {
      if (asBatonError(error).code !== 'write_failed') throw error;
      this.#copy ??= openCopyInMemory(this.databasePath);
      if (this.#copy) return this.#copy;
      throw error;
    }
  }

  #open(): Database {
    const { stateDir } = this;
    this.#stored ??= { db: openDatabase(join(stateDir, DATABASE_FILE)), stateDir };
    return this.#stored.db;
  }
}
