import { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { uuidSchema } from "@/lib/base/ids";
import { clip } from "@/lib/base/text";
import { exampleScore } from "@/lib/features/evaluators/judge/example-score";
import { getEvaluator } from "@/lib/features/evaluators/read";
import { listSamples } from "@/lib/features/review/samples";
import { loadPreviews } from "@/lib/query/payloads/previews";
import { projectToTry } from "@/lib/query/projects/scorer";
import { keySchema } from "@/lib/query/scores/feedback";
import { loadOpinions } from "@/lib/query/scores/opinions";
import type { Output } from "@/lib/query/scores/output";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import type { Opinion, Opinions } from "@/lib/query/scores/votes";
import { readLabelled } from "./labelled";
import { CASE_LISTS, type Case, type LabelledRun, LEAST_LABELS, type Report } from "./schema";
import { betweenPeople, type Reading, readingOf, tally, verdictOf } from "./tally";

const MOST_RUNS = 5000;
const REASON_LENGTH = 2000;
/** Numbers disagree where they lie more than this share of the scale apart. */
const TOLERANCE = 0.1;

export const reportSchema = z.object({
  id: uuidSchema,
  /** The experiment to look at, for a dataset's evaluator. */
  projectId: uuidSchema.optional(),
  key: keySchema,
  list: z.enum(CASE_LISTS).default("disagreements"),
  /** One cell of the confusion matrix, in place of the list. */
  given: z.string().optional(),
  reference: z.string().optional(),
  limit: z.coerce.number().int().min(0).max(MOST_RUNS).default(20),
});

/** The newest runs that people have labelled or corrected under one of an evaluator's keys. */
export const readChecked = (key: string, book: Scorebook) =>
  readLabelled({ projectId: book.projectId, scope: "runs", key, reference: key }, book, MOST_RUNS);

const saidOf = ({ people, corrections }: Opinions) => (people.length > 0 ? people : corrections);

function spanOf(runs: LabelledRun[], output: Output | null): number {
  if (output?.type === "range") return output.max - output.min;
  const scores = runs.flatMap((run) =>
    [...run.own, ...saidOf(run)].flatMap((it) => it.score ?? []),
  );
  return Math.max(...scores) - Math.min(...scores);
}

/** The widest gaps first, and otherwise in the order given. */
function disagreements(runs: LabelledRun[], reading: Reading, span: number): LabelledRun[] {
  function gapOf(run: LabelledRun): number {
    const [given, said] = [verdictOf(run.own, reading), verdictOf(saidOf(run), reading)];
    if (given === null || said === null || given === said) return 0;
    if (typeof given === "string" || typeof said === "string") return 1;
    const gap = Math.abs(given - said);
    return reading.isLabels || gap > TOLERANCE * span ? gap : 0;
  }
  return runs
    .map((run) => ({ run, gap: gapOf(run) }))
    .filter(({ gap }) => gap > 0)
    .sort((a, b) => b.gap - a.gap)
    .map(({ run }) => run);
}

const reasonsIn = (opinions: Opinion[]) =>
  distinct(opinions.flatMap(({ reason }) => (reason ? clip(reason, REASON_LENGTH) : [])));

export async function readReport(query: z.output<typeof reportSchema>): Promise<Report> {
  const { key } = query;
  const evaluator = await getEvaluator(query.id);
  const judge = evaluator.type === "judge" && evaluator.key === key ? evaluator : undefined;
  const { output = null, examples = [] } = judge ?? {};
  const book = await loadScorebook(query.projectId ?? (await projectToTry(evaluator.projectId)));
  const found = await readChecked(key, book);
  const all = found.filter((run) => saidOf(run).length > 0);
  const compared = all.filter(({ runId }) => !examples.includes(runId));
  const reading = readingOf(compared, output);
  const lists = {
    disagreements: disagreements(all, reading, spanOf(all, output)),
    all,
    examples: all.filter(({ runId }) => examples.includes(runId)),
  };
  const says = (opinions: Opinion[], word?: string) => `${verdictOf(opinions, reading)}` === word;
  const listed =
    query.given === undefined
      ? lists[query.list]
      : compared.filter((run) => says(run.own, query.given) && says(run.people, query.reference));

  const ids = listed.slice(0, query.limit).map(({ runId }) => runId);
  const [opinionsOf, previewsOf] = await Promise.all([
    loadOpinions(ids, key, true),
    loadPreviews(ids),
  ]);
  function toCase(runId: string): Case {
    const run = opinionsOf(runId);
    const { inputPreview, outputPreview } = previewsOf(runId);
    return {
      runId,
      question: inputPreview,
      answer: outputPreview,
      given: verdictOf(run.own, reading),
      reasoning: reasonsIn(run.own)[0] ?? null,
      verdict: verdictOf(saidOf(run), reading),
      votes: saidOf(run).flatMap((opinion) => reading.wordOf(opinion) ?? []),
      reasons: reasonsIn([...run.people, ...run.corrections]),
      isCorrection: run.people.length === 0,
      isExample: examples.includes(runId),
      teaches: !!output && exampleScore(run, output) !== null,
    };
  }
  const withPeople = tally(compared, reading);
  const samples = withPeople.count < LEAST_LABELS ? await listSamples(book.projectId, key) : [];
  const isOutdated = ({ version }: Opinion) => version != null && version !== evaluator.version;
  return {
    output,
    hasNumbers: !!book.keys.get(key)?.hasValues,
    withPeople,
    waitingIn: samples.find(({ labelled, size }) => labelled < size)?.queueId,
    betweenPeople: tally(betweenPeople(all), reading),
    outdated: compared.filter(({ own, people }) => people.length > 0 && own.some(isOutdated))
      .length,
    isCapped: found.length === MOST_RUNS,
    counts: {
      disagreements: lists.disagreements.length,
      all: all.length,
      examples: lists.examples.length,
    },
    cases: ids.map(toCase),
    total: listed.length,
  };
}
