// The corrected mean of a key or a composite, from its random samples.
import { z } from "zod";
import { groupBy } from "@/lib/base/collections";
import { uuidSchema } from "@/lib/base/ids";
import { listEvaluators } from "@/lib/features/evaluators/read";
import { frameOf, listSamples } from "@/lib/features/review/samples";
import {
  MOST_CRITERIA,
  MOST_IN_FRAME,
  type Sample,
  type Source,
} from "@/lib/features/review/schema";
import { join, sql } from "@/lib/platform/db/sql";
import { copyRow } from "@/lib/query/copy/read";
import { parseFilter } from "@/lib/query/filters/parse";
import type { Level } from "@/lib/query/scores/composite";
import { when } from "@/lib/query/scores/expression";
import { boundedNumber, keySchema } from "@/lib/query/scores/feedback";
import { listFormerNames } from "@/lib/query/scores/former-names";
import { ONE } from "@/lib/query/scores/formula";
import { lift } from "@/lib/query/scores/levels";
import { underPresentNames } from "@/lib/query/scores/naming";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import { selectRuns } from "@/lib/query/selection/in-copy";
import { readCorrectedMean } from "./corrected";
import { type Correction, LEAST_LABELS } from "./schema";

export const correctionSchema = z.object({
  projectId: uuidSchema,
  key: keySchema,
  /** The sample to show. Otherwise it is the newest with enough labels. */
  queueId: z.string().optional(),
  passMark: z.coerce.number().pipe(boundedNumber).optional(),
});

const selectionOf = ({ projectId }: Scorebook, source: Source) => ({
  ...source,
  projectId,
  filter: parseFilter(source.filter),
});

/**
 * The keys under a score for which an item's label can stand in. It goes to the head, or else to the
 * scored children, so a key that is scored on both, or on an earlier turn, is not among them.
 */
async function labellableKeys(key: string, book: Scorebook, source: Source): Promise<string[]> {
  const keys = book.keysUnder(key).filter((part) => {
    const known = book.keys.get(part);
    return known?.hasOwn && known.hasValues;
  });
  const level = book.formulas.levelOf(key);
  if (level === "run" || keys.length === 0) return keys;
  const own = book.unreviewed();
  const tests = keys.map((part) => {
    const here = when([[own.expressionOf(part)]], ONE);
    const count = (over: Level) => own.toSql(lift(here, "run", over, "sum"));
    return sql`bool_and(${count(level)} = coalesce(${count("run")}, ${count("trace")}, 0))`;
  });
  const runs = await selectRuns({ ...selectionOf(book, source), scope: "traces" }, own);
  const { fits } = await copyRow<{ fits: (boolean | null)[] }>(
    sql`SELECT [${join(tests)}] AS fits ${runs} AND ${own.sql(key)} IS NOT NULL`,
  );
  return keys.filter((_, index) => fits[index]);
}

/** Code measures what people cannot, such as speed, so they are asked about it only if nothing else is left. */
async function keysToAsk(key: string, book: Scorebook): Promise<string[]> {
  const keys = await labellableKeys(key, book, { scope: "traces", filter: "" });
  const coded = (await listEvaluators(book.projectId)).flatMap((evaluator) =>
    evaluator.type === "code" ? evaluator.keys : [],
  );
  const judged = keys.filter((part) => !coded.includes(part));
  return (judged.length > 0 ? judged : keys).slice(0, MOST_CRITERIA);
}

/** One sample, as each of the keys in its rubric sees it. */
type Drawn = [Sample & { key: string }, ...(Sample & { key: string })[]];

async function samplesUnder(key: string, book: Scorebook): Promise<Drawn[]> {
  const all: Drawn[number][] = [];
  for (const part of book.keysUnder(key)) {
    const samples = await listSamples(book.projectId, part);
    all.push(...samples.map((sample) => ({ ...sample, key: part })));
  }
  const newestFirst = all.sort((a, b) => b.queueId.localeCompare(a.queueId));
  return [...groupBy(newestFirst, ({ queueId }) => queueId).values()] as Drawn[];
}

const labelsIn = (some: Sample[]) => Math.min(...some.map(({ labelled }) => labelled));

export async function readCorrection(
  query: z.output<typeof correctionSchema>,
): Promise<Correction> {
  const { key, passMark } = query;
  const book = await loadScorebook(query.projectId);
  const samples = await samplesUnder(key, book);
  const chosen =
    samples.find(([{ queueId }]) => queueId === query.queueId) ??
    samples.find((drawn) => labelsIn(drawn) >= LEAST_LABELS) ??
    samples[0];

  async function show(drawn: Drawn): Promise<Correction["shown"]> {
    const { runIds, key: _, ...stored } = drawn[0];
    const former = await listFormerNames(book.projectId);
    const sample = {
      ...stored,
      selection: underPresentNames(stored.selection, former),
      having: former.find(({ name }) => name === stored.having)?.now ?? stored.having,
    };
    const labellable = await labellableKeys(key, book, sample.selection);
    const asked = drawn.filter((one) => labellable.includes(one.key));
    const keys = asked.map((one) => one.key);
    const counted = asked.map((one) => new Set(one.runIds));
    const frame = { runIds: await frameOf(sample.queueId), having: sample.having };
    const sampled = {
      ...selectionOf(book, sample.selection),
      ...{ key, reference: key, labelled: keys, frame, passMark },
      sampleIds: runIds.filter((id) => counted.every((ids) => ids.has(id))),
    };
    return {
      ...sample,
      labelled: labelsIn(asked.length > 0 ? asked : drawn),
      isThinned: frame.runIds.length === MOST_IN_FRAME,
      keys,
      unchecked: book.keysUnder(key).filter((part) => !keys.includes(part)),
      mean: keys.length > 0 ? await readCorrectedMean(sampled, book) : null,
    };
  }
  return {
    samples: samples.map(([{ queueId, name }]) => ({ queueId, name })),
    shown: chosen ? await show(chosen) : null,
    keys: await keysToAsk(key, book),
  };
}
