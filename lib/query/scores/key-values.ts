// What a run's records under one key come to.
import { raw } from "@/lib/platform/db/sql";
import { meanScore } from "./value";

/** A label from a review queue, other feedback given in the app, an evaluator's, or any other. */
export type Giver = "reviewer" | "member" | "evaluator" | "api";

/** Reads `feedback f` as its `Giver`. The SDKs' evaluators call themselves models. */
export const GIVER = raw(
  `CASE WHEN f.queue_id IS NOT NULL THEN 'reviewer' WHEN f.source = 'app' THEN 'member'
     WHEN f.source IN ('evaluator', 'model') THEN 'evaluator' ELSE 'api' END`,
);

/** Whether `feedback f` counts. Whoever labels a run in several queues has one vote, their last. */
export const COUNTS = raw(
  `f.deleted_at IS NULL AND (f.reviewer_id IS NULL OR NOT EXISTS (
     SELECT FROM feedback later WHERE later.run_id = f.run_id AND later.key = f.key
       AND later.reviewer_id = f.reviewer_id AND later.deleted_at IS NULL
       AND (later.score IS NOT NULL OR later.value IS NOT NULL)
       AND (later.created_at, later.id) > (f.created_at, f.id)))`,
);

export interface Given {
  giver: Giver;
  score: number | null;
  corrected: number | null;
}

export const isPersons = ({ giver }: Pick<Given, "giver">) =>
  giver === "reviewer" || giver === "member";

/** The records of the first of these givers that has any. */
export function firstOf<Record extends Pick<Given, "giver">>(
  records: Record[],
  ...givers: Giver[]
) {
  const first = givers.find((one) => records.some(({ giver }) => giver === one));
  return records.filter(({ giver }) => giver === first);
}

const numbersIn = (records: Given[]) => records.flatMap((it) => it.corrected ?? it.score ?? []);

export function valuesOf(records: Given[]) {
  const labelled = meanScore(numbersIn(firstOf(records, "reviewer")));
  const replaces = labelled !== null && records.some(({ giver }) => giver === "evaluator");
  const others = records.filter(({ giver }) => giver === "member" || giver === "api");
  return {
    /** Reviewers' labels, averaged, take the place of an evaluator's score. */
    value: meanScore(replaces ? [labelled, ...numbersIn(others)] : numbersIn(records)),
    /** As it was before any person had a say. */
    own: meanScore(firstOf(records, "evaluator", "api").flatMap(({ score }) => score ?? [])),
    /** What people say. */
    reviewed: meanScore(numbersIn(firstOf(records, "reviewer", "member"))),
  };
}
