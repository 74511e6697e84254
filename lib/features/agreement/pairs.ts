import { invalid } from "@/lib/base/errors";
import { and, oneOf, type Sql, sql } from "@/lib/platform/db/sql";
import { OUTCOME } from "@/lib/query/analytics/figures";
import { lift } from "@/lib/query/scores/levels";
import type { Output } from "@/lib/query/scores/output";
import type { Scorebook } from "@/lib/query/scores/scorebook";
import { selectRuns } from "@/lib/query/selection/in-copy";
import type { Selection } from "@/lib/query/selection/schema";

export interface Compared extends Selection {
  key: string;
  /** A key as its own reference means what its reviewers say. */
  reference: string;
  /** Runs that the judge was shown the answer to. */
  exampleIds?: string[];
  /** What the key's judge answers with. */
  output?: Output | null;
  /** For a composite as its own reference: the keys that a sample asked for. */
  labelled?: string[];
}

const labelledKeys = ({ key, labelled }: Compared, book: Scorebook) =>
  labelled ?? book.keysUnder(key).filter((part) => book.isChecked(part));

/** The scores that the reference is read from. */
export const referenceBook = (query: Compared, book: Scorebook) =>
  query.key === query.reference ? book.reviewed(labelledKeys(query, book)) : book;

/** What the reference says of the run `r`. */
function referenceSql(query: Compared, book: Scorebook): Sql {
  const { key, reference } = query;
  if (key !== reference) return book.sql(reference);
  const reviewed = referenceBook(query, book);
  const level = book.formulas.levelOf(key);
  // A part that may be skipped or assumed would give a score where nobody has looked.
  const labels = labelledKeys(query, book).map((part) =>
    reviewed.toSql(lift(reviewed.expressionOf(part), "run", level, "mean")),
  );
  if (labels.length === 0) return sql`NULL::float8`;
  const isLabelled = and(labels.map((label) => sql`${label} IS NOT NULL`));
  return sql`CASE WHEN ${isLabelled} THEN ${reviewed.sql(key)} END`;
}

/** Whether the score of the run `r` rests on an example. */
function isExampleSql({ key, exampleIds = [] }: Compared, book: Scorebook): Sql {
  const level = book.formulas.levelOf(key);
  if (level === "run" || exampleIds.length === 0) return oneOf(sql`r.id`, exampleIds);
  const traces = sql`SELECT trace_id FROM main.runs WHERE ${oneOf(sql`id`, exampleIds)}`;
  return level === "trace"
    ? sql`r.trace_id IN (${traces})`
    : sql`r.thread_id IN (SELECT thread_id FROM main.heads WHERE trace_id IN (${traces}))`;
}

/** A filter on the score reads it as it was, or a label would move its run in or out. */
export const comparedRuns = async (query: Compared, book: Scorebook) =>
  sql`${await selectRuns(query, book.unreviewed())} AND (${isExampleSql(query, book)}) IS NOT TRUE`;

/** The selected runs `r`, each with its score as evaluators gave it, as `given`, and its `reference`. */
export async function pairsSql(query: Compared, book: Scorebook): Promise<Sql> {
  for (const field of ["key", "reference"] as const) {
    if (book.keys.has(query[field]) || book.composites.has(query[field])) continue;
    throw invalid(field, "This project has no such feedback key or composite.");
  }
  return sql`(
    SELECT r.*, ${OUTCOME}, ${book.unreviewed().sql(query.key)} AS given, ${referenceSql(query, book)} AS reference
    ${await comparedRuns(query, book)}) r`;
}
