import { JsonText, stringify } from "@/lib/base/json/json-text";
import { answerIn, questionIn } from "@/lib/base/messages/exchange";
import { previewOfJson } from "@/lib/base/messages/preview";
import { publicOrigin } from "@/lib/base/origin";
import { toWireExample } from "@/lib/features/run-json/example";
import { toWireRun } from "@/lib/features/run-json/run";
import { examplesOfTraces } from "@/lib/query/datasets/run-examples";
import type { Example } from "@/lib/query/datasets/schema";
import { exchangesOf } from "@/lib/query/payloads/borrowed";
import { loadLineage } from "@/lib/query/runs/lineage";
import { findRunRecords } from "@/lib/query/runs/records";

/** A run, ready to be scored. */
export interface Subject {
  id: string;
  projectId: string;
  traceId: string;
  /** Set where the run stands for its whole thread. */
  threadId?: string;
  name: string;
  readonly preview: string | null;
  /** As `GET /runs/{id}` returns it, with its `question` and `answer`, and any `example` and `reference`. */
  json: string;
  /** The inputs that its question is from, which may be another run's. */
  inputs: string | null;
}

/** The reference is the example's answer as text, read as a run's answer is. */
const exampleFields = (example?: Example) =>
  example && {
    example: toWireExample(example),
    reference:
      example.outputs === null || example.outputs === "{}" ? null : answerIn(example.outputs),
  };

/** In the order asked, without those that have been deleted. */
export async function loadSubjects(ids: string[]): Promise<Subject[]> {
  if (ids.length === 0) return [];
  const records = await findRunRecords(ids);
  const [lineage, exchanges] = await Promise.all([loadLineage(records), exchangesOf(records)]);
  const examples = await examplesOfTraces(records);
  return records.map((run, at) => {
    const { inputs, outputs } = exchanges[at] ?? run;
    const said = { question: questionIn(inputs), answer: answerIn(outputs) };
    return {
      id: run.id,
      projectId: run.projectId,
      traceId: run.traceId,
      name: run.name,
      inputs,
      get preview() {
        return outputs && previewOfJson(new JsonText(outputs), "outputs");
      },
      json: stringify({
        ...toWireRun(run, lineage, publicOrigin()),
        ...said,
        ...exampleFields(examples.get(run.id)),
      }),
    };
  });
}
