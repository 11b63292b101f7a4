import { BUDGET } from './check.ts';
import { FACT_KINDS, type Fact, type Scenario, type Secret } from './scenario.ts';
import { queryFor, type Score } from './score.ts';

const KEPT_PERCENT = 95;
const SOURCES = { brief: 'baton', journal: 'journal alone', tail: "log's tail" } as const;

type Source = keyof typeof SOURCES;

export interface Result extends Record<Source, Score> {
  scenario: Scenario;
  /** The brief itself. */
  text: string;
  unfound: Fact[];
  leakedIn: Map<Secret, string[]>;
}

export function formatTables(results: Result[]): string {
  const sets = bySet(results);
  const totals = sets.flatMap(([set, members]) =>
    (Object.keys(SOURCES) as Source[]).map((source) => [
      `${set} (${members.length})`,
      SOURCES[source],
      ...totalsOf(members, source),
    ]),
  );
  const kinds = FACT_KINDS.map((kind) => {
    const ofKind = (facts: Fact[]) => facts.filter((fact) => fact.kind === kind);
    const kept = (members: Result[]) => {
      const planted = count(members, ({ scenario }) => ofKind(scenario.facts));
      return `${planted - count(members, ({ brief }) => ofKind(brief.lost))} of ${planted}`;
    };
    return [kind, ...sets.map(([, members]) => kept(members))];
  });
  return [
    table(
      [
        'Scenarios',
        'Brief',
        'Facts kept',
        'Found by search',
        'Withdrawn but live',
        'Secrets leaked',
        'Mean bytes',
        'Most bytes',
      ],
      totals,
    ),
    table(['Facts kept by baton', ...sets.map(([set]) => set)], kinds),
  ].join('\n\n');
}

export function listMisses(results: Result[]): string[] {
  return results.flatMap(({ scenario, brief, unfound, leakedIn }) =>
    [
      ...brief.lost.map(({ kind, text }) => `lost ${kind}: ${text}`),
      ...unfound.map(({ kind, text }) => `search for "${queryFor(text)}" missed ${kind}: ${text}`),
      ...brief.live.map(({ kind, text }) => `live ${kind}: ${text}`),
      ...brief.leaked.map((secret) => `leaked ${secret.kind} secret in: ${leakedIn.get(secret)?.join(', ')}`),
      ...(brief.bytes > BUDGET ? [`over budget: ${brief.bytes} bytes`] : []),
    ].map((miss) => `- ${scenario.name}: ${miss}`),
  );
}

/** Why the run fails. Each set is judged apart, so that a good one cannot carry a bad one. */
export function listFailures(results: Result[]): string[] {
  return bySet(results).flatMap(([set, members]) => {
    const facts = count(members, ({ scenario }) => scenario.facts);
    const kept = facts - count(members, ({ brief }) => brief.lost);
    const faults = {
      'facts missed by search': count(members, ({ unfound }) => unfound),
      'withdrawn facts shown as live': count(members, ({ brief }) => brief.live),
      'secrets leaked': count(members, ({ brief }) => brief.leaked),
      'briefs over budget': members.filter(({ brief }) => brief.bytes > BUDGET).length,
    };
    return [
      ...(kept * 100 < facts * KEPT_PERCENT ? [`facts kept: ${share(kept, facts)}, under ${KEPT_PERCENT}%`] : []),
      ...Object.entries(faults).flatMap(([name, number]) => (number > 0 ? `${name}: ${number}` : [])),
    ].map((failure) => `${set}: ${failure}`);
  });
}

function totalsOf(results: Result[], source: Source): string[] {
  const facts = count(results, ({ scenario }) => scenario.facts);
  const sizes = results.map((result) => result[source].bytes);
  return [
    share(facts - count(results, (result) => result[source].lost), facts),
    source === 'brief' ? share(facts - count(results, ({ unfound }) => unfound), facts) : 'no search',
    `${count(results, (result) => result[source].live)} of ${count(results, ({ scenario }) => scenario.withdrawn)}`,
    `${count(results, (result) => result[source].leaked)} of ${count(results, ({ scenario }) => scenario.secrets)}`,
    Math.round(sizes.reduce((sum, size) => sum + size) / sizes.length).toLocaleString('en-US'),
    Math.max(...sizes).toLocaleString('en-US'),
  ];
}

function bySet(results: Result[]): [string, Result[]][] {
  const sets = new Set(results.map(({ scenario }) => scenario.set));
  return [...sets].map((set) => [set, results.filter(({ scenario }) => scenario.set === set)]);
}

function count(results: Result[], select: (result: Result) => unknown[]): number {
  return results.flatMap(select).length;
}

/** Rounds down, so that a share just under the bar never reads as meeting it. */
function share(part: number, whole: number): string {
  return `${part} of ${whole} (${Math.floor((part * 1000) / whole) / 10}%)`;
}

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  return [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}
