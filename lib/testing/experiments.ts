import { randomUUID } from "node:crypto";
import { addExamples } from "@/lib/features/datasets/add-examples";
import { createDataset } from "@/lib/features/datasets/save";
import { startExperiment } from "@/lib/features/datasets/start-experiment";
import { addRuns } from "./data";
import { times } from "./noise";

export async function newDataset(size) {
  const dataset = await createDataset({ name: `dataset ${randomUUID()}` });
  const examples = times(size, (n) => ({
    inputs: `{"question":"q${n}"}`,
    outputs: `{"answer":"a${n}"}`,
  }));
  return { ...dataset, examples: (await addExamples(dataset.id, examples, "refuse")).ids };
}

/** `runsOf` gives the runs of each example, by its number. */
export async function addExperiment(dataset, runsOf) {
  const experiment = await startExperiment(dataset.id, { name: `experiment ${randomUUID()}` });
  const runs = dataset.examples.flatMap((referenceExampleId, n) =>
    [runsOf(n)].flat().map((run) => ({ referenceExampleId, ...run })),
  );
  return { ...experiment, runs: await addRuns(experiment, runs) };
}
