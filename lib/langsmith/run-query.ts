import { z } from "zod";
import { sql } from "@/lib/db/sql";
import { PAYLOAD_FIELDS, type PayloadField } from "@/lib/ingest/batch";
import { LIMITS } from "@/lib/limits";
import { type Paging, readPage } from "@/lib/runs/page";
import { type RecordRow, type RunRecord, recordColumns, toRecords } from "@/lib/runs/records";
import { type Criteria, compileCriteria, criteriaSchema } from "./criteria";
import { withoutNulls } from "./query-params";
import { toWireRuns } from "./runs";

export const runQuerySchema = withoutNulls(
  criteriaSchema.extend({
    select: z.array(z.string()).optional(),
    order: z.enum(["asc", "desc"]).default("desc"),
    // The SDKs send the caller's total here and follow the cursor, so a page may be shorter.
    limit: z.int().min(1).default(100),
    cursor: z.string().optional(),
  }),
);

type Previews = Record<`${"inputs" | "outputs" | "error"}_preview`, string | null>;
export type FoundRun = RunRecord & { previews?: Previews };
export type Page = Pick<Paging, "order" | "limit" | "cursor">;

export async function findRuns(criteria: Criteria, page: Page, payloads: PayloadField[]) {
  const { conditions, books } = await compileCriteria(criteria);
  const { rows, next } = await readPage<RecordRow>(
    { ...page, ...conditions },
    sql`${recordColumns(payloads)}, json_build_object('inputs_preview', p.input_preview,
      'outputs_preview', p.output_preview, 'error_preview', p.error_preview) AS previews`,
  );
  const runs: FoundRun[] = await toRecords(rows, books);
  return { runs, next };
}

export const pick = (fields: object, wanted: ReadonlySet<string>) =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => wanted.has(name)));

// Python cannot read a run without these, whatever was selected.
const ALWAYS = ["id", "name", "run_type", "start_time", "trace_id", "dotted_order", "session_id"];

export async function queryRuns(query: z.output<typeof runQuerySchema>, origin: string) {
  const { select, order, cursor } = query;
  const selected = select && new Set([...ALWAYS, ...select]);
  const needsEvents = selected?.has("first_token_time");
  const payloads = PAYLOAD_FIELDS.filter(
    (field) => !selected || selected.has(field) || (field === "events" && needsEvents),
  );
  const limit = Math.min(query.limit, LIMITS.pageSize);
  const found = await findRuns(query, { order, cursor, limit }, payloads);
  const runs = await toWireRuns(found.runs, origin);
  return {
    runs: selected
      ? runs.map((run, index) => pick({ ...run, ...found.runs[index]?.previews }, selected))
      : runs,
    cursors: { next: found.next },
  };
}
