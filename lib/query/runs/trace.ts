import { notFound } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { direct } from "@/lib/platform/db/client";
import { rows, sql } from "@/lib/platform/db/sql";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import type { Trace } from "./replies";
import { SUMMARY_COLUMNS, type SummaryRow, scoreRuns } from "./summary";

/** The trace that holds a run, as far as it lies in the run's project. */
export async function getTraceOfRun(runId: string): Promise<Trace> {
  const ofRun = sql`FROM runs WHERE id = ${toUuid(runId) ?? null}::uuid`;
  const runs = await rows<SummaryRow>(
    direct(),
    sql`SELECT ${SUMMARY_COLUMNS} FROM runs r
        WHERE r.trace_id = (SELECT trace_id ${ofRun})
          AND r.project_id::text = (SELECT project_id::text ${ofRun})
        ORDER BY r.start_time, r.id`,
  );
  const [first] = runs;
  if (!first) throw notFound(`Run ${runId}`);
  const book = await loadScorebook(first.projectId);
  return { traceId: first.traceId, runs: await scoreRuns(runs, book) };
}
