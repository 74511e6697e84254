import {
  correctedMean,
  type Evidence,
  labelsToHalve,
  meanOfLabels,
} from "@/lib/base/statistics/corrected-mean";
import type { Interval } from "@/lib/base/statistics/interval";
import { oneOf, type Sql, sql, TRUE } from "@/lib/platform/db/sql";
import { figuresOf } from "@/lib/query/analytics/figures";
import { copyRow } from "@/lib/query/copy/read";
import type { Scorebook } from "@/lib/query/scores/scorebook";
import { type Compared, pairsSql, referenceBook } from "./pairs";
import { type CorrectedMean, LEAST_LABELS } from "./schema";

export interface Sampled extends Compared {
  /** The runs that were drawn at random from the selection. Without it, all that have the reference were. */
  sampleIds?: string[];
  /** The runs that had a chance to be drawn, and the score that they needed for it. */
  frame?: { runIds: string[]; having: string | null };
  /** For a pass rate: what the score and the reference must reach. */
  passMark?: number;
}

const spreadSql = (value: Sql, among: Sql) =>
  sql`count: count(${value}) FILTER (${among}), mean: coalesce(avg(${value}) FILTER (${among}), 0),
      variance: coalesce(var_pop(${value}) FILTER (${among}), 0)`;

type Row = Evidence & {
  judged: number;
  runs: number;
  failures: { share: number | null; mean: number | null };
};

/** Null with too few labels. */
export async function readCorrectedMean(
  query: Sampled,
  book: Scorebook,
): Promise<CorrectedMean | null> {
  const { key, reference, sampleIds, frame, passMark } = query;
  const measured = (scores: Scorebook, name: string, column: Sql) =>
    passMark === undefined ? column : sql`${scores.passesSql(name, passMark, column)}::int`;
  const label = measured(referenceBook(query, book), reference, sql`reference`);
  const isDrawn = sampleIds ? oneOf(sql`r.id`, sampleIds) : TRUE;
  // A failure's score is no judge's, so only the other traces' mean is corrected.
  const weighs = book.scoresFailures(key);
  const inFrame = frame ? oneOf(sql`r.id`, frame.runIds) : TRUE;
  // The traces that lacked the score itself still tell what share failed.
  const [isCovered, isScored] =
    weighs && frame?.having === key
      ? [TRUE, sql`outcome = 'error' OR ${inFrame}`]
      : [inFrame, TRUE];
  const given = sql`CASE WHEN ${isScored} THEN ${measured(book.unreviewed(), key, sql`given`)} END`;
  const figures = figuresOf(book, key);
  const isOrdinary = weighs
    ? sql`score IS NOT NULL AND outcome <> 'error'`
    : sql`score IS NOT NULL`;
  const [labelled, others] = [
    sql`${isOrdinary} AND label IS NOT NULL`,
    sql`${isOrdinary} AND label IS NULL`,
  ];
  const failed = key === reference ? sql`score` : sql`label`;
  // Examples are picked from the disagreements, so a sample without them is no longer random.
  const pairs = await pairsSql({ ...query, exampleIds: [] }, book);
  const { judged, runs, failures, ...evidence } = await copyRow<Row>(
    sql`SELECT ${figures.mean(sql`score`)} AS judged, count(score) AS runs,
          {${spreadSql(sql`label`, labelled)}} AS labels, {${spreadSql(sql`score`, others)}} AS others,
          {${spreadSql(sql`score`, labelled)}, covariance: covar_pop(score, label) FILTER (${labelled})} AS scores,
          {share: avg((nullif(outcome, 'pending') = 'error')::int), mean: avg(${failed}) FILTER (outcome = 'error')} AS failures
        FROM (SELECT outcome, ${given} AS score, CASE WHEN ${isDrawn} THEN ${label} END AS label
              FROM ${pairs} WHERE ${figures.counts(sql`given`)} AND ${isCovered})`,
  );
  const { count } = evidence.labels;
  const share = (weighs && failures.share) || 0;
  // Nothing says what the reference makes of failures until one of them has it.
  if (count < LEAST_LABELS || (share > 0 && failures.mean === null)) return null;
  const withFailures = ({ value, low, high }: Interval): Interval => {
    const mixed = (ordinary: number) => (1 - share) * ordinary + share * (failures.mean ?? 0);
    return { value: mixed(value), low: mixed(low), high: mixed(high) };
  };
  return {
    ...{ judged, runs, labels: count },
    estimate: withFailures(correctedMean(evidence)),
    labelsAlone: withFailures(meanOfLabels(evidence.labels)),
    labelsToHalve: labelsToHalve(evidence),
  };
}
