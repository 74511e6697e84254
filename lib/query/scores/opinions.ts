// Who said what of a run under one key.
import { stopIfAbandoned } from "@/lib/base/abandon";
import { groupBy, inChunks } from "@/lib/base/collections";
import { JsonText } from "@/lib/base/json/json-text";
import { db } from "@/lib/platform/db/client";
import { rows, sql, uuids } from "@/lib/platform/db/sql";
import { LABEL_JSON, labelOf } from "./entries";
import { correctionReasonOf } from "./feedback";
import { COUNTS, firstOf, GIVER, type Given } from "./key-values";
import type { Opinion, Opinions } from "./votes";

interface Stored extends Given {
  runId: string;
  label: string | null;
  comment: string | null;
  correction: string | null;
  personId: string | null;
  version: number | null;
}

const RUNS_PER_READ = 1000;

const isSaid = ({ score, label }: Opinion) => score !== null || label !== null;

const asGiven = ({ score, label, comment, personId, version }: Stored): Opinion => ({
  score,
  label: label && labelOf(label),
  reason: JsonText.stored(comment)?.display ?? null,
  personId,
  version,
});

const asCorrected = (record: Stored): Opinion =>
  record.corrected === null
    ? asGiven(record)
    : {
        score: record.corrected,
        label: null,
        reason: correctionReasonOf(JsonText.stored(record.correction)?.value),
        personId: record.personId,
      };

function opinionsIn(all: Stored[]): Opinions {
  const records = all.filter((record) => isSaid(asCorrected(record)));
  const own = firstOf(records, "evaluator", "api");
  return {
    own: own.map(asGiven).filter(isSaid),
    people: firstOf(records, "reviewer", "member").map(asCorrected),
    corrections: own.filter(({ corrected }) => corrected !== null).map(asCorrected),
  };
}

/** Returns a function from a run's id to what was said of it. Comments come only `withReasons`. */
export async function loadOpinions(runIds: string[], key: string, withReasons = false) {
  const found = new Map<string, Opinions>();
  for (const ids of inChunks(runIds, RUNS_PER_READ)) {
    stopIfAbandoned();
    const records = await rows<Stored>(
      db(),
      sql`SELECT f.run_id AS "runId", f.score, f.corrected_score AS corrected, ${LABEL_JSON} AS label,
            ${GIVER} AS giver, coalesce(f.reviewer_id, f.member_id) AS "personId",
            f.evaluator_version AS version,
            ${withReasons ? sql`f.comment, f.correction` : sql`NULL AS comment, NULL AS correction`}
          FROM feedback f WHERE f.run_id = ANY(${uuids(ids)}) AND f.key = ${key} AND ${COUNTS}
          ORDER BY f.created_at, f.id`,
    );
    for (const [id, some] of groupBy(records, ({ runId }) => runId))
      found.set(id, opinionsIn(some));
  }
  return (runId: string) => found.get(runId) ?? opinionsIn([]);
}
