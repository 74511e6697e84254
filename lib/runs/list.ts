import { sql } from "@/lib/db/sql";
import { invalid } from "@/lib/errors";
import { loadScorebook, type Scorebook } from "@/lib/scores/scorebook";
import { readPage } from "./page";
import type { RunPageQuery } from "./schema";
import { selectionSql } from "./selection";
import { SUMMARY_COLUMNS, type SummaryRow, withScores } from "./summary";
import type { RunListItem, RunPage } from "./views";

function sortValueOf({ sort, sortKey }: RunPageQuery, book: Scorebook) {
  if (sort !== "score") return sort === "latency" ? sql`r.latency` : undefined;
  if (sortKey === undefined) throw invalid("sortKey", "Name the score to sort by.");
  return book.sql(sortKey);
}

export async function listRuns(query: RunPageQuery): Promise<RunPage> {
  const book = await loadScorebook(query.projectId);
  const { rows, next } = await readPage<SummaryRow & Omit<RunListItem, "scores">>(
    { ...query, where: selectionSql(query, book), sortValue: sortValueOf(query, book) },
    sql`${SUMMARY_COLUMNS}, p.input_preview AS "inputPreview",
      p.output_preview AS "outputPreview", p.error_preview AS "errorPreview"`,
  );
  return { runs: rows.map((row) => withScores(row, book)), next, columns: book.names };
}
