import { distinct } from "@/lib/base/collections";
import { listEvaluators } from "@/lib/features/evaluators/read";
import { empty, join, raw, sql, uuids } from "@/lib/platform/db/sql";
import { figuresOf, OUTCOME } from "@/lib/query/analytics/figures";
import { catchUp, copyRow } from "@/lib/query/copy/read";
import { listExperiments, summaryScores } from "@/lib/query/datasets/experiments";
import { getDataset } from "@/lib/query/datasets/read";
import { getProject } from "@/lib/query/projects/read";
import { loadScorebook, loadScorebooks, type Scorebook } from "@/lib/query/scores/scorebook";
import { rounded } from "@/lib/query/scores/value";
import { runsIn } from "@/lib/query/selection/in-copy";

export interface ScoreColumn {
  key: string;
  composite: boolean;
  passMark?: number | null;
  /** A summary evaluator gave it to the experiment as a whole. */
  isSummary?: boolean;
}

interface Figures {
  traces: number;
  errors: number;
  /** The median, in seconds. */
  latency: number | null;
  cost: number | null;
  scores: { count: number; value: number | null }[];
}

/** Scores as evaluators gave them, like a comparison's: reviewing one experiment must not lift it. */
async function measure(projectId: string, reviewed: Scorebook) {
  const book = reviewed.unreviewed();
  const named = reviewed.names.map(({ key }, at) => ({ key, column: raw(`score${at}`) }));
  const values = named.map(({ key, column }) => sql`, ${book.turnSql(key)} AS ${column}`);
  const means = named.map(
    ({ key, column }) =>
      sql`{count: count(${column}), value: ${figuresOf(book, key).mean(column)}}`,
  );
  const hasScores = named.length > 0;
  const { scores, ...figures } = await copyRow<Figures>(
    sql`SELECT count(*) AS traces, count(*) FILTER (outcome = 'error') AS errors,
          median(latency) AS latency, sum(total_cost) AS cost, [${hasScores ? join(means) : empty}] AS scores
        FROM (SELECT r.latency, r.total_cost, ${OUTCOME} ${hasScores ? join(values, "") : empty}
              ${runsIn({ projectId, scope: "traces" })})`,
  );
  const readings = named.map(({ key }, at) => {
    const { count = 0, value } = scores[at] ?? {};
    return { key, count, value: rounded(value) };
  });
  return { ...figures, readings };
}

/** The newest `limit` experiments, oldest first, with a reading or null for each of the columns. */
export async function readExperimentTable(datasetId: string, limit: number) {
  const all = await listExperiments(datasetId);
  const shown = all.slice(-limit);
  const ids = shown.map(({ id }) => id);
  const books = await loadScorebooks(sql`p.id = ANY(${uuids(ids)})`);
  const summaries = await summaryScores(ids);
  await catchUp();
  const measured = [];
  for (const { id, name, createdAt, datasetVersion } of shown) {
    const book = books.get(id);
    if (book) measured.push({ id, name, createdAt, datasetVersion, ...(await measure(id, book)) });
  }
  const names = [...books.values()].flatMap((book) => book.names);
  const columns: ScoreColumn[] = [...new Map(names.map((name) => [name.key, name])).values()].sort(
    (a, b) => Number(b.composite) - Number(a.composite),
  );
  for (const key of distinct(summaries.map(({ key }) => key))) {
    columns.push({ key, composite: false, isSummary: true });
  }
  const experiments = measured.map(({ readings, ...experiment }) => ({
    ...experiment,
    scores: columns.map(({ key, isSummary }) => {
      if (!isSummary) return readings.find((one) => one.key === key) ?? null;
      const given = summaries.find((one) => one.experimentId === experiment.id && one.key === key);
      return given ? { count: experiment.traces, value: rounded(given.mean) } : null;
    }),
  }));
  return { total: all.length, columns, experiments };
}

/** The definitions that score a dataset's experiments, and whose they are. */
export async function readScoring(datasetId: string) {
  const { id, borrowsFrom } = await getDataset(datasetId);
  const ownerId = borrowsFrom ?? id;
  return {
    ownerId,
    lenderName: borrowsFrom && (await getProject(borrowsFrom)).name,
    composites: [...(await loadScorebook(ownerId)).composites.values()],
    evaluators: (await listEvaluators(ownerId)).map(({ id, name, type, keys, paused }) => ({
      id,
      name,
      type,
      keys,
      paused,
    })),
  };
}
