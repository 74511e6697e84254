import { db } from "@/lib/db/client";
import { raw, rows, sql } from "@/lib/db/sql";
import { type Paging, readPage } from "@/lib/runs/page";
import { summarise, type Tally, tallyColumns } from "@/lib/runs/tally";
import { loadScorebook, type Scorebook } from "@/lib/scores/scorebook";
import { standsForThread, type ThreadSelection, turnSql } from "./selection";
import type { ThreadPage, ThreadSummary } from "./views";

type Ends = Omit<ThreadSummary, keyof ReturnType<typeof summarise>>;

/** Each covers its whole thread. They come in the order asked, without the threads that do not exist. */
export async function summariseThreads(projectId: string, ids: string[], book: Scorebook) {
  const turns = sql`FROM runs r WHERE ${turnSql({ projectId })} AND r.thread_id = thread.id`;
  const end = (order: string) => sql`
    SELECT turn.trace_id, p.input_preview, p.output_preview, p.error_preview
    FROM (SELECT r.id, r.trace_id ${turns}
          ORDER BY r.start_time ${raw(order)}, r.id ${raw(order)} LIMIT 1) turn
      JOIN run_payloads p ON p.run_id = turn.id`;
  const found = await rows<Ends & { tally: Tally }>(
    db(),
    sql`SELECT thread.id, to_json(tally) AS tally,
          first.trace_id AS "firstTraceId", first.input_preview AS "firstInput",
          last.trace_id AS "lastTraceId", last.output_preview AS "lastOutput",
          last.error_preview AS "lastError"
        FROM json_array_elements_text(${JSON.stringify(ids)}::json) WITH ORDINALITY thread(id, place),
          LATERAL (${end("ASC")}) first, LATERAL (${end("DESC")}) last,
          LATERAL (SELECT ${tallyColumns(book)} ${turns}) tally
        ORDER BY thread.place`,
  );
  return found.map(
    ({ tally, ...ends }): ThreadSummary => ({ ...ends, ...summarise([[tally, book]]) }),
  );
}

type ThreadQuery = ThreadSelection & Pick<Paging, "limit" | "cursor" | "patience">;

/** The most recently active first. `skip` leaves out that many of the `limit`. */
export async function listThreads(query: ThreadQuery, skip = 0): Promise<ThreadPage> {
  const book = await loadScorebook(query.projectId);
  const { rows: found, ...page } = await readPage<{ id: string }>(
    { ...query, order: "desc", where: turnSql(query), costly: standsForThread(query, book) },
    sql`r.thread_id AS id`,
  );
  const ids = found.slice(skip).map((thread) => thread.id);
  return {
    threads: await summariseThreads(query.projectId, ids, book),
    ...page,
    columns: book.names,
  };
}
