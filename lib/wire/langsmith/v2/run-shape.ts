import { JsonText } from "@/lib/base/json/json-text";
import { membersOf } from "@/lib/base/json/read";
import { sharedFields } from "@/lib/features/run-json/run";
import { attachmentPath } from "@/lib/query/runs/attachments";
import { type Lineage, loadLineage } from "@/lib/query/runs/lineage";
import type { RunRecord } from "@/lib/query/runs/records";
import type { Criteria } from "../criteria";
import { findRuns, type Page, wirePreviews } from "../find-runs";
import { COSTS, selectsSchema, TOKENS } from "./params";

export const PREVIEWS = ["INPUTS_PREVIEW", "OUTPUTS_PREVIEW", "ERROR_PREVIEW"];

export const runSelectsSchema = selectsSchema(
  [
    ...["ID", "NAME", "RUN_TYPE", "STATUS", "START_TIME", "END_TIME", "LATENCY_SECONDS"],
    ...["FIRST_TOKEN_TIME", "INPUTS", "OUTPUTS", "ERROR", "EXTRA", "METADATA", "EVENTS", "TAGS"],
    ...["MANIFEST", "PARENT_RUN_IDS", "PROJECT_ID", "TRACE_ID", "THREAD_ID", "DOTTED_ORDER"],
    ...["IS_ROOT", "APP_PATH", "ATTACHMENTS", "FEEDBACK_STATS", "REFERENCE_EXAMPLE_ID"],
    ...["REFERENCE_DATASET_ID", "PRICE_MODEL_ID", "THREAD_EVALUATION_TIME", "IS_IN_DATASET"],
    ...["LAST_QUEUED_AT", "SHARE_URL", "LS_USER_ID", ...PREVIEWS, ...TOKENS, ...COSTS],
  ],
  ["id"],
);

function toRunV2(run: RunRecord, lineage: Lineage, origin: string) {
  const classic = sharedFields(run, lineage.ancestorsOf(run));
  const metadata = run.extra?.startsWith("{") ? membersOf(run.extra).get("metadata") : undefined;
  const links = (run.attachments ?? []).map(({ name }) => [
    name,
    origin + attachmentPath(run.id, name),
  ]);
  return {
    ...classic,
    project_id: run.projectId,
    run_type: classic.run_type.toUpperCase(),
    status: run.status.toUpperCase(),
    is_root: run.parentId === null,
    is_in_dataset: false,
    latency_seconds: run.latency,
    metadata: metadata?.startsWith("{") ? new JsonText(metadata) : {},
    manifest: classic.serialized,
    attachments: Object.fromEntries(links),
  };
}

/** Only the fields in `selects` are sure to be filled in. */
export async function toRunsV2(runs: RunRecord[], selects: ReadonlySet<string>, origin: string) {
  const needsFamily = selects.has("parent_run_ids") || selects.has("dotted_order");
  const lineage = await loadLineage(needsFamily ? runs : []);
  const previews = await wirePreviews(runs, selects);
  return runs.map((run, index) => ({ ...toRunV2(run, lineage, origin), ...previews[index] }));
}

export async function findRunsV2(
  criteria: Criteria,
  page: Page,
  selects: ReadonlySet<string>,
  origin: string,
) {
  const { runs, next } = await findRuns(criteria, page);
  return { runs: await toRunsV2(runs, selects, origin), next_cursor: next };
}
