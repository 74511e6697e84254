import { invalid } from "@/lib/base/errors";
import type { Source } from "@/lib/features/compare/measure";
import { db } from "@/lib/platform/db/client";
import { FALSE, rows, type Sql, sql, TRUE } from "@/lib/platform/db/sql";
import { scopeOfVerdict } from "@/lib/query/analytics/clusters";
import { catchUp } from "@/lib/query/copy/read";
import { getExperiment } from "@/lib/query/datasets/experiments";
import type { Experiment } from "@/lib/query/datasets/schema";
import type { ScoreName } from "@/lib/query/scores/replies";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import { runsIn } from "@/lib/query/selection/in-copy";
import type { Scope } from "@/lib/query/selection/schema";
import type { PairQuery } from "./schema";

export interface Pair {
  a?: Experiment;
  b: Experiment;
  /** Empty where neither has any score. */
  key: string;
  names: ScoreName[];
  scope: Scope;
  /** The baseline's first. */
  sources: Omit<Source, "cluster">[];
  /** The examples whose inputs or reference differ between the two. */
  edited: string[];
}

/** Each version has an example as `examplesOf` gives it. A change of splits or metadata alone does not count. */
async function findEdited(a: Experiment, b: Experiment): Promise<string[]> {
  const [first, last] = [a.datasetVersion, b.datasetVersion].sort((x, y) => x - y);
  if (first === last) return [];
  const content = sql`md5(inputs) || md5(coalesce(outputs, ''))`;
  const at = (version?: number) => sql`coalesce(
    (array_agg(${content} ORDER BY from_version DESC) FILTER (WHERE from_version <= ${version}))[1],
    (array_agg(${content} ORDER BY from_version))[1])`;
  const inDataset = sql`FROM examples WHERE dataset_id = ${b.datasetId}::uuid`;
  const found = await rows<{ id: string }>(
    db(),
    sql`SELECT id ${inDataset} AND id IN (SELECT id ${inDataset} AND until_version > ${first} AND until_version <= ${last})
        GROUP BY id HAVING ${at(first)} <> ${at(last)}`,
  );
  return found.map(({ id }) => id);
}

/** Gives the `FROM … r WHERE …` of an experiment's runs. */
export type Narrow = (book: Scorebook, scope: Scope) => Promise<Sql> | Sql;

const allRuns: Narrow = ({ projectId }, scope) => runsIn({ projectId, scope });

export async function loadPair(query: PairQuery, narrow = allRuns): Promise<Pair> {
  const b = await getExperiment(query.b);
  const a = query.a ? await getExperiment(query.a) : undefined;
  if (a && a.datasetId !== b.datasetId)
    throw invalid("a", "Only experiments on one dataset can be compared.");
  const [books, edited] = await Promise.all([
    Promise.all([...(a ? [a] : []), b].map(({ id }) => loadScorebook(id))),
    a ? findEdited(a, b) : [],
    catchUp(),
  ]);
  const all = books.toReversed().flatMap((book) => book.names);
  const names = [...new Map(all.map((name) => [name.key, name])).values()];
  const key = query.key ?? names[0]?.key ?? "";
  const scopes = await Promise.all(books.map((book) => scopeOfVerdict(key, book)));
  const scope = scopes.includes("runs") ? "runs" : "traces";
  const sources = await Promise.all(
    books.map(async (book) => ({
      ...(book === books.at(-1) ? { a: FALSE, b: TRUE } : { a: TRUE, b: FALSE }),
      book: book.unreviewed(),
      runs: await narrow(book, scope),
    })),
  );
  return { a, b, key, names, scope, sources, edited };
}
