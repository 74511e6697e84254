import { and, type Sql, sql } from "@/lib/db/sql";
import type { Selection } from "@/lib/runs/schema";
import { selectionSql } from "@/lib/runs/selection";
import type { Scorebook } from "./scorebook";

/** The selected runs that have every key. The first test lets the index of scored runs answer. */
export const scoredSql = (selection: Selection, book: Scorebook, keys: string[] = []): Sql =>
  and([
    sql`r.scores IS NOT NULL`,
    selectionSql(selection, book),
    ...keys.map((key) => sql`${book.sql(key)} IS NOT NULL`),
  ]);
