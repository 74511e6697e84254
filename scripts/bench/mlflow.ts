import assert from "node:assert/strict";
import { Dataset } from "./dataset";
import { get, post } from "./http";
import { latency, throughput } from "./measure";
import { sendSpans } from "./otlp";

/**
 * The same load and queries, against an empty MLflow server. It is given fewer traces, to finish.
 * It ingests fastest with two workers and answers fastest with one, so a second server may do that.
 */
export async function timeMlflow(origin: string, readOrigin = origin): Promise<void> {
  const data = Dataset.fresh(1600);
  const api = `${readOrigin}/api/3.0/mlflow/traces`;
  const idOf = (trace: number) => `tr-${data.idOf(trace).replaceAll("-", "")}`;
  await sendSpans("MLflow: ingest, OTLP: spans", `${origin}/v1/traces`, data, {
    "x-mlflow-experiment-id": "0",
    connection: "close",
  });

  const now = new Date().toISOString();
  for (const [half, senders] of [1, 8].entries()) {
    const name = `MLflow: feedback, singly, ${senders} at a time`;
    await throughput(name, data.size / 2, senders, async (request) => {
      const trace = 2 * request + half;
      const assessment = {
        trace_id: idOf(trace),
        assessment_name: "quality",
        source: { source_type: "CODE", source_id: "benchmark" },
        create_time: now,
        last_update_time: now,
        feedback: { value: data.scoreOf(trace, 0) },
      };
      await post(`${api}/${idOf(trace)}/assessments`, { assessment });
      return 1;
    });
  }

  // MLflow compares feedback only as text.
  await latency<{ traces: unknown[] }>(
    "MLflow: first page under a threshold, 10% matching",
    9,
    (round) => ({
      run: () =>
        post(`${api}/search`, {
          locations: [{ type: "MLFLOW_EXPERIMENT", mlflow_experiment: { experiment_id: "0" } }],
          max_results: 50,
          order_by: ["timestamp_ms DESC"],
          filter: `feedback.quality RLIKE '^0\\.${round}'`,
        }),
      check: ({ traces }) => assert.equal(traces.length, 50),
    }),
  );
  await latency<{ trace: { spans: unknown[] } }>("MLflow: open a trace", 51, (round) => ({
    run: () => get(`${api}/get`, { trace_id: idOf(round * 29) }),
    check: ({ trace }) => assert.equal(trace.spans.length, 3),
  }));
  await latency<{ data_points: unknown[] }>("MLflow: 30-day trend", 9, (round) => ({
    run: () =>
      post(`${api}/metrics`, {
        experiment_ids: ["0"],
        view_type: "ASSESSMENTS",
        metric_name: "assessment_value",
        aggregations: [{ aggregation_type: "AVG" }],
        filters: ["assessment.name = 'quality'"],
        time_interval_seconds: 86_400,
        start_time_ms: data.from - round,
        end_time_ms: Date.now(),
      }),
    check: (reply) => assert.ok(reply.data_points.length > 0),
  }));
}
