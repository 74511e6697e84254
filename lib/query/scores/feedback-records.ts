import type { Instant } from "@/lib/base/time/instant";
import { db } from "@/lib/platform/db/client";
import { instant, rows, sql, uuids } from "@/lib/platform/db/sql";

export interface FeedbackRecord {
  id: string;
  runId: string;
  key: string;
  score: number | null;
  correctedScore: number | null;
  source: string;
  memberId: string | null;
  queueId: string | null;
  reviewerId: string | null;
  evaluatorId: string | null;
  evaluatorVersion: number | null;
  failed: boolean;
  createdAt: Instant;
  modifiedAt: Instant;
  /** This and the following are JSON text. */
  value: string | null;
  comment: string | null;
  correction: string | null;
  sourceMetadata: string | null;
  extra: string | null;
}

/** Reads `feedback f` as a `FeedbackRecord`. */
export const FEEDBACK_COLUMNS = sql`
  f.id, f.run_id AS "runId", f.key, f.score, f.corrected_score AS "correctedScore", f.source,
  ${instant("f.created_at")} AS "createdAt",
  ${instant("coalesce(f.modified_at, f.created_at)")} AS "modifiedAt",
  f.value, f.comment, f.correction, f.source_metadata AS "sourceMetadata", f.extra, f.failed,
  f.member_id AS "memberId", f.queue_id AS "queueId", f.reviewer_id AS "reviewerId",
  f.evaluator_id AS "evaluatorId", f.evaluator_version AS "evaluatorVersion"`;

export const feedbackOnRuns = async (runIds: string[]) =>
  runIds.length === 0
    ? []
    : rows<FeedbackRecord>(
        db(),
        sql`SELECT ${FEEDBACK_COLUMNS} FROM feedback f
            WHERE f.run_id = ANY(${uuids(runIds)}) AND f.deleted_at IS NULL
            ORDER BY f.created_at, f.id`,
      );
