import { sum } from "@/lib/base/collections";
import { directionOf } from "@/lib/features/compare/direction";
import type { Source } from "@/lib/features/compare/measure";
import type { Better, SideName } from "@/lib/features/compare/schema";
import { and, join, oneOf, raw, type Sql, sql } from "@/lib/platform/db/sql";
import { copyRow } from "@/lib/query/copy/read";
import { examplesOf, getExperiment } from "@/lib/query/datasets/experiments";
import { loadPreviews, NO_PREVIEWS, previewsOf } from "@/lib/query/payloads/previews";
import { rounded } from "@/lib/query/scores/value";
import { loadPair, type Pair } from "./pair";
import {
  CHANGES,
  type ExampleRow,
  type ExampleRows,
  type Repetition,
  type RowsQuery,
} from "./schema";

const PAGE = 30;

type Found = Pick<ExampleRow, "id" | "change" | "difference"> &
  Record<SideName, { score: number | null; runs: Repetition[] | null }>;

/** A row for each trace of either experiment, with the total and the number of its runs' scores. */
function tracesSql({ key, sources }: Pair): Sql {
  const each = sources.map(
    ({ book, runs, b }) => sql`
      SELECT ${b} AS is_b, any_value(example_id) FILTER (is_head) AS example, any_value(id) FILTER (is_head) AS id,
        any_value(status) FILTER (is_head) AS status, sum(score) AS total, count(score) AS scored
      FROM (SELECT r.id, r.trace_id, r.example_id, r.is_head, r.status, ${book.sql(key)} AS score ${runs})
      GROUP BY trace_id`,
  );
  return sql`FROM (${join(each, " UNION ALL ")}) WHERE example IS NOT NULL`;
}

function readPage(pair: Pair, better: Better, { show, example, offset }: RowsQuery) {
  const sign = raw(better === "higher" ? "1" : "-1");
  const mean = (side: Sql) => sql`sum(total) FILTER (${side}) / sum(scored) FILTER (${side})`;
  const attempts = (side: Sql, score: Sql) => sql`{score: any_value(${score}),
    runs: list({id: t.id::text, score: total / scored, status: status}
      ORDER BY status <> 'error', ${sign} * total / scored, t.id) FILTER (${side})}`;
  // Alone, an experiment's examples are listed from the lowest score.
  const order = sql`list_position([${join([...CHANGES])}], change),
    CASE WHEN change IN ('worse', 'better') THEN -abs(difference) END, ${sign} * score_b NULLS FIRST, example`;
  return copyRow<{ page: Found[] | null; counts: { change: string; count: number }[] | null }>(sql`
    WITH traces AS MATERIALIZED (${tracesSql(pair)}),
    examples AS MATERIALIZED (
      SELECT *, CASE WHEN NOT in_a THEN 'onlyB' WHEN NOT in_b THEN 'onlyA'
          WHEN ${oneOf(sql`example`, pair.edited)} THEN 'edited'
          WHEN score_a IS NULL THEN 'unscored' WHEN score_b IS NULL THEN 'lost'
          WHEN abs(difference) < 1e-9 THEN 'same' WHEN ${sign} * difference < 0 THEN 'worse' ELSE 'better' END AS change
      FROM (SELECT example, bool_or(NOT is_b) AS in_a, bool_or(is_b) AS in_b, ${mean(sql`NOT is_b`)} AS score_a,
              ${mean(sql`is_b`)} AS score_b, score_b - score_a AS difference FROM traces GROUP BY example)),
    page AS (
      SELECT *, row_number() OVER (ORDER BY ${order}) AS place FROM examples
      WHERE ${and([show && sql`change = ${show}`, !!example && sql`example = ${example}::uuid`])} ORDER BY place LIMIT ${PAGE} OFFSET ${offset})
    SELECT (SELECT list({change: change, count: count}) FROM (SELECT change, count(*) AS count FROM examples GROUP BY 1)) AS counts,
      (SELECT list(found ORDER BY place) FROM (
        SELECT place, {id: example::text, change: change, difference: difference,
          a: ${attempts(sql`NOT is_b`, sql`score_a`)}, b: ${attempts(sql`is_b`, sql`score_b`)}} AS found
        FROM page JOIN traces t USING (example) GROUP BY place, example, change, difference)) AS page`);
}

/** The examples that either experiment ran, the largest regressions first. */
export async function readExampleRows(query: RowsQuery): Promise<ExampleRows> {
  const pair = await loadPair(query);
  const { book } = pair.sources.at(-1) as Source;
  const found = await readPage(pair, query.better ?? (await directionOf(pair.key, book)), query);
  const page = found.page ?? [];
  const idsOf = (some: Found[]) => some.map(({ id }) => id);
  const [previewOf, inB, inA] = await Promise.all([
    loadPreviews(page.flatMap(({ a, b }) => [a, b].flatMap(({ runs }) => runs?.[0]?.id ?? []))),
    examplesOf(pair.b, idsOf(page.filter(({ b }) => b.runs))),
    pair.a && examplesOf(pair.a, idsOf(page.filter(({ b }) => !b.runs))),
  ]);
  const worstOf = ({ runs }: Found["a"]) => (runs?.[0] ? previewOf(runs[0].id) : NO_PREVIEWS);
  const attemptsOf = (side: Found["a"]) => ({
    score: rounded(side.score),
    runs: (side.runs ?? []).map((run) => ({ ...run, score: rounded(run.score) })),
    output: worstOf(side).outputPreview,
    error: worstOf(side).errorPreview,
  });
  const rows = page.map(({ id, change, difference, a, b }): ExampleRow => {
    const { inputs = null, outputs = null } = inB.get(id) ?? inA?.get(id) ?? {};
    const example = previewsOf({ inputs, outputs, error: null });
    return {
      ...{ id, change, a: attemptsOf(a), b: attemptsOf(b) },
      difference: change === "edited" ? null : rounded(difference),
      input: example.inputPreview ?? worstOf(b.runs ? b : a).inputPreview,
      reference: example.outputPreview,
    };
  });
  const counts = found.counts ?? [];
  const listed = counts.filter(({ change }) => change === (query.show ?? change));
  const next = query.offset + PAGE;
  return {
    rows,
    counts: Object.fromEntries(counts.map(({ change, count }) => [change, count])),
    next: !query.example && next < sum(listed.map(({ count }) => count)) ? next : null,
  };
}

/** An example in full, as each experiment ran it. */
export async function readPairExample(query: { a?: string; b: string; example: string }) {
  const asRunBy = async (id?: string) =>
    (id && (await examplesOf(await getExperiment(id), [query.example])).get(query.example)) || null;
  return { a: await asRunBy(query.a), b: await asRunBy(query.b) };
}
