import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { inChunks, sum } from "@/lib/base/collections";
import type { ExampleRows, ExperimentComparison } from "@/lib/features/compare/experiments/schema";
import { type BenchRun, Dataset, KEYS } from "./dataset";
import { get, post } from "./http";
import { latency, settle } from "./measure";
import { WEIGHTS } from "./reads";
import { feedbackParts, runParts, sendParts, TRACES_PER_REQUEST } from "./writes";

const EXAMPLES = 10_000;

/** Two experiments on one dataset, under a composite of four keys. */
export async function timeExperiments(origin: string): Promise<void> {
  const api = `${origin}/api/v1`;
  const [first, second] = [Dataset.fresh(EXAMPLES), Dataset.fresh(EXAMPLES)];
  const { id: dataset_id } = await post<{ id: string }>(`${api}/datasets`, { name: randomUUID() });
  const examples = Array.from({ length: EXAMPLES }, (_, trace) => ({ id: randomUUID(), trace }));
  for (const some of inChunks(examples, 1000)) {
    const bulk = some.map(({ id, trace }) => {
      const { inputs, outputs } = first.runsOf(trace)[0] as BenchRun;
      return { id, dataset_id, inputs, outputs };
    });
    await post(`${api}/examples/bulk`, bulk);
  }
  const parts = KEYS.map((key, index) => ({ key, weight: WEIGHTS[index] }));
  await post(`${api}/composites`, { dataset_id, name: "quality", aggregation: "average", parts });

  async function runExperiment(data: Dataset) {
    const session = { name: randomUUID(), reference_dataset_id: dataset_id };
    const { id } = await post<{ id: string }>(`${api}/sessions`, session);
    for (const some of inChunks(examples, TRACES_PER_REQUEST)) {
      const all = some.flatMap(({ id: exampleId, trace }) => [
        ...data
          .runsOf(trace)
          .map((run) => runParts(run.parentId ? run : { ...run, exampleId }, id)),
        ...feedbackParts(data, trace),
      ]);
      await sendParts(origin, all);
    }
    return id;
  }
  const pair = { a: await runExperiment(first), b: await runExperiment(second) };
  await settle();

  const before = first.composite(WEIGHTS);
  const changes = [...second.composite(WEIGHTS)].map(
    (score, trace) => score - (before[trace] ?? 0),
  );
  const path = `${origin}/api/ui/experiment-pair`;
  await latency("Two experiments of 10,000 examples: verdict and rows", 3, () => ({
    run: () =>
      Promise.all([get<ExperimentComparison>(path, pair), get<ExampleRows>(`${path}/rows`, pair)]),
    check([{ difference, pairs }, { rows }]) {
      assert.equal(pairs, EXAMPLES);
      assert.ok(Math.abs((difference ?? 1) - sum(changes) / EXAMPLES) < 1e-8);
      assert.ok(Math.abs((rows[0]?.difference ?? 1) - Math.min(...changes)) < 1e-8);
    },
  }));
}
