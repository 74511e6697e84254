import { distinct, groupBy } from "@/lib/base/collections";
import { rows, type SqlClient, sql, uuids } from "@/lib/platform/db/sql";
import { entryOf, LABEL_JSON, labelOf, USUAL_SOURCE } from "@/lib/query/scores/entries";
import { COUNTS, GIVER, type Given, isPersons, valuesOf } from "@/lib/query/scores/key-values";
import { assignSlots, KEY_JSON, type Key, type KeyUse, whyNoSlot } from "@/lib/query/scores/keys";
import { refreshTraceScores } from "./trace-scores";
import { updateRuns } from "./update";

interface Stored extends Given {
  id: string;
  key: string;
  label: string | null;
  source: string;
}

interface RunRecords {
  id: string;
  project_id: string;
  /** Its trace, if a head may keep this run's values beside those of others. */
  shared_with: string | null;
  had_scores: boolean;
  records: Stored[] | null;
}

const COLUMNS = {
  scores: "float8[]",
  own_scores: "float8[]",
  reviewed_scores: "float8[]",
  unscored_keys: "text[]",
  labels: "text[]",
  sources: "text[]",
};

const listOrNull = <Item>(items: Item[]) => (items.length > 0 ? items : null);

type Slots = (number | null)[];

const hasNumber = ({ score, corrected }: Stored) => (corrected ?? score) !== null;

const keyUseOf = (key: string, records: Stored[]): KeyUse => ({
  key,
  hasValues: records.some(hasNumber),
  hasLabels: !records.every(hasNumber),
  hasOwn: !records.every(isPersons),
  isReviewed: records.some((record) => isPersons(record) || record.corrected !== null),
});

/** A run's columns, from its records under the keys that have a slot. */
function toColumns(records: Stored[], slotOf: (key: string) => number | undefined) {
  const [scores, own, reviewed] = [[], [], []] as [Slots, Slots, Slots];
  const [unscored, labels, sources] = [[], [], []] as [string[], string[], string[]];
  let differs = false;
  for (const [key, given] of groupBy(records, ({ key }) => key)) {
    const slot = slotOf(key);
    const values = valuesOf(given);
    if (!slot || values.value === null) unscored.push(key);
    if (!slot) continue;
    if (values.value !== null) scores[slot - 1] = values.value;
    if (values.reviewed !== null) reviewed[slot - 1] = values.reviewed;
    own[slot - 1] = values.own;
    differs ||= values.own !== values.value;
    const isUsual = given.every(({ source }) => source === USUAL_SOURCE);
    for (const { label, source } of given) {
      if (label !== null) labels.push(entryOf(slot, labelOf(label)));
      if (!isUsual) sources.push(entryOf(slot, source));
    }
  }
  return {
    scores: listOrNull(scores),
    own_scores: differs ? own : null,
    reviewed_scores: listOrNull(reviewed),
    unscored_keys: listOrNull(unscored),
    labels: listOrNull(distinct(labels)),
    sources: listOrNull(distinct(sources)),
  };
}

/**
 * Recomputes the values of locked runs from their feedback.
 * Returns the records whose key has no slot.
 */
export async function refreshScores(tx: SqlClient, runIds: string[]) {
  const overflow: { id: string; runId: string; key: string; reason: string }[] = [];
  if (runIds.length === 0) return overflow;
  const [found] = await rows<{ runs: RunRecords[] | null; keys: [string, Key][] | null }>(
    tx,
    sql`WITH found AS MATERIALIZED (
          SELECT r.id, r.project_id, r.scores IS NOT NULL AS had_scores,
            CASE WHEN r.id <> r.trace_id OR NOT r.is_head OR r.trace_mean IS NOT NULL THEN r.trace_id END AS shared_with,
            (SELECT json_agg(json_build_object('id', f.id, 'key', f.key, 'score', f.score, 'corrected', f.corrected_score,
               'label', ${LABEL_JSON}, 'source', f.source, 'giver', ${GIVER}))
             FROM feedback f WHERE f.run_id = r.id AND ${COUNTS}) AS records
          FROM runs r WHERE r.id = ANY(${uuids(new Set(runIds))}) AND (r.project_id IS NOT NULL) IS TRUE)
        SELECT (SELECT json_agg(found) FROM found) AS runs,
          (SELECT json_agg(json_build_array(k.project_id, ${KEY_JSON})) FROM score_keys k
           WHERE k.project_id = ANY(ARRAY(SELECT DISTINCT project_id FROM found))) AS keys`,
  );
  const keysOf = groupBy(found?.keys ?? [], ([projectId]) => projectId);

  const updates: ({ id: string } & Record<keyof typeof COLUMNS, unknown>)[] = [];
  for (const [projectId, projectRuns] of groupBy(found?.runs ?? [], (run) => run.project_id)) {
    const all = projectRuns.flatMap((run) => run.records ?? []);
    const uses = [...groupBy(all, ({ key }) => key)].map(([key, records]) =>
      keyUseOf(key, records),
    );
    const known = keysOf.get(projectId)?.map(([, key]) => key) ?? [];
    const keys = await assignSlots(tx, projectId, known, uses);
    const slotOf = (key: string) => (keys.get(key)?.deleting ? undefined : keys.get(key)?.slot);
    for (const { id: runId, records } of projectRuns) {
      updates.push({ id: runId, ...toColumns(records ?? [], slotOf) });
      for (const { id, key } of records ?? []) {
        if (!slotOf(key)) overflow.push({ id, runId, key, reason: whyNoSlot(keys.get(key)) });
      }
    }
  }
  await updateRuns(tx, COLUMNS, updates);
  await refreshTraceScores(
    tx,
    (found?.runs ?? []).flatMap(
      (run) => ((run.had_scores || run.records) && run.shared_with) || [],
    ),
  );
  return overflow;
}
