import { SCHEMA_VERSION } from '../../db/migrations.ts';
import { asBatonError } from '../../domain/errors.ts';
import { count } from '../../domain/text.ts';
import type { Project } from '../project/project.ts';
import { type DatabaseRepair, repairDatabase } from './repair-database.ts';
import { repairStore, type StoreRepair } from './repair-store.ts';
import { type StoreReport, type VerifyOptions, verifyDatabase, verifyStore } from './verify.ts';

export interface ExamineOptions extends VerifyOptions {
  /** Mends what is damaged first. Sound state is not touched. */
  repair?: boolean;
}

export interface StateReport {
  dir: string;
  exists: boolean;
  schema: number;
  /** A line for each thing that is wrong. */
  damage: string[];
  /** Null when it was not read. */
  store: StoreReport | null;
  /** What kept baton from looking, which is not damage. */
  unchecked: string | null;
  repaired: { database?: DatabaseRepair; store?: StoreRepair };
}

/** Such as "3, 5-9". */
export function listIds(ids: readonly number[]): string {
  const all = new Set(ids);
  return ids
    .map((id) => (all.has(id - 1) ? (all.has(id + 1) ? '' : `-${id}`) : `, ${id}`))
    .join('')
    .slice(2);
}

function describeStoreDamage({ affected, corruptFiles }: StoreReport): string[] {
  return [
    corruptFiles.length > 0 && `The snapshot store has ${count(corruptFiles.length, 'corrupt file')}.`,
    affected.length > 0 && `${count(affected.length, 'checkpoint')} cannot be restored in full: ${listIds(affected)}.`,
  ].filter((line) => line !== false);
}

export async function examineState(project: Project, options: ExamineOptions = {}): Promise<StateReport> {
  const { stateDir: dir, hasState: exists } = project;
  const report: StateReport = {
    dir,
    exists,
    schema: SCHEMA_VERSION,
    damage: [],
    store: null,
    unchecked: null,
    repaired: {},
  };
  try {
    report.damage = verifyDatabase(project);
    if (options.repair && report.damage.length > 0) {
      report.repaired.database = repairDatabase(project);
      report.damage = verifyDatabase(project);
    }
    if (report.damage.length > 0 || !exists) return report;
    report.store = await verifyStore(project, options);
    report.damage = describeStoreDamage(report.store);
    if (options.repair && report.damage.length > 0) {
      report.repaired.store = await repairStore(project, report.store, options);
      report.store = await verifyStore(project, options);
      report.damage = describeStoreDamage(report.store);
    }
  } catch (error) {
    const { message, hint } = asBatonError(error);
    report.unchecked = `${message} ${hint}`;
  }
  return report;
}
