import { sql } from "@/lib/db/sql";
import { invalid } from "@/lib/errors";
import { filterSql } from "@/lib/filters/to-sql";
import { isCostly } from "@/lib/filters/tree";
import { loadScorebook, type Scorebook } from "@/lib/scores/scorebook";
import { type Paging, readPage, type Searched } from "./page";
import type { RunPageQuery, Selection } from "./schema";
import { selectionSql } from "./selection";
import { SUMMARY_COLUMNS, type SummaryRow, withScores } from "./summary";
import type { RunListItem, RunPage } from "./views";

function sortValueOf({ sort, sortKey }: RunPageQuery, book: Scorebook) {
  if (sort !== "score") return sort === "latency" ? sql`r.latency` : undefined;
  if (sortKey === undefined) throw invalid("sortKey", "Name the score to sort by.");
  return book.sql(sortKey);
}

/** A selection as the conditions of a page, with a slow filter set apart to run in slices. */
export function pageConditions(
  selection: Selection,
  book: Scorebook,
): Pick<Paging, "where" | "costly"> {
  const { filter, ...period } = selection;
  if (!filter || !isCostly(filter)) return { where: selectionSql(selection, book) };
  return { where: selectionSql(period, book), costly: filterSql(filter, book) };
}

/** `searched` marks a page that a long search cut short. Its cursor goes on from there. */
export type ListedRuns = RunPage & { searched?: Searched };

const PATIENCE = 700;

export async function listRuns(query: RunPageQuery, patience = PATIENCE): Promise<ListedRuns> {
  const book = await loadScorebook(query.projectId);
  const { rows, ...page } = await readPage<SummaryRow & Omit<RunListItem, "scores">>(
    { ...query, ...pageConditions(query, book), patience, sortValue: sortValueOf(query, book) },
    sql`${SUMMARY_COLUMNS}, p.input_preview AS "inputPreview",
      p.output_preview AS "outputPreview", p.error_preview AS "errorPreview"`,
  );
  return { runs: rows.map((row) => withScores(row, book)), ...page, columns: book.names };
}
