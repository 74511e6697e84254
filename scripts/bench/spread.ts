// Traces whose scores lie on different runs, under composites of the trace and thread levels.
import assert from "node:assert/strict";
import { sum } from "@/lib/base/collections";
import type { Series } from "@/lib/features/charts/schema";
import type { Contrast } from "@/lib/features/compare/schema";
import type { Overview } from "@/lib/features/composites/explain/schema";
import type { Place } from "@/lib/platform/db/open";
import type { RunPage } from "@/lib/query/runs/replies";
import { Dataset, KEYS } from "./dataset";
import { get, post, send } from "./http";
import { latency } from "./measure";
import { server } from "./server";
import { seedTiny } from "./tiny";
import { newTarget } from "./writes";

/** The answer and a tenth's thumbs are on the root, retrieval and safety on a child. One in 50 fails. */
const SPREAD = `
  INSERT INTO runs (id, trace_id, parent_id, project_id, start_time, latency, is_head, status, run_type, name, thread_id, scores, trace_mean)
  SELECT id, id, NULL, $1::uuid, start, 0.4 + n % 1600 / 1000.0, true, CASE WHEN n % 50 = 7 THEN 'error' ELSE 'success' END,
    'chain', 'agent', 't' || n / 4, CASE WHEN n % 10 = 0 THEN ARRAY[a, NULL, c] ELSE ARRAY[a] END, ARRAY[NULL, b, NULL, d] FROM given
  UNION ALL SELECT overlay(id::text PLACING '1' FROM 36)::uuid, id, id, $1::uuid, start, 0.1, false, 'success',
    'retriever', 'search', NULL, ARRAY[NULL, b, NULL, d], NULL FROM given`;

const GATE = 0.02;

const definition = (level: string, weight: number) => ({
  ...{ name: level, level, aggregation: "average", error_score: level === "trace" ? 0 : null },
  parts: [
    { key: KEYS[0], weight },
    { key: KEYS[1], weight: 3 },
    { key: KEYS[2], weight: 2, if_missing: "skip" },
    { metric: "latency", weight: 1, min: 0, max: 1.5, lower_is_better: true, clamp: true },
    { key: KEYS[3], weight: 0, gate: GATE },
  ],
});

/** The score of a trace, or of a thread of several. */
function scoreOf(data: Dataset, traces: number[], weight: number): number {
  const mean = (values: number[]) => sum(values) / values.length;
  const of = (key: number, some = traces) => mean(some.map((trace) => data.scoreOf(trace, key)));
  if (traces.some((trace) => data.scoreOf(trace, 3) < GATE)) return 0;
  const rated = traces.filter((trace) => trace % 10 === 0);
  const speed = Math.max(0, 1 - mean(traces.map((trace) => 0.4 + (trace % 1600) / 1000)) / 1.5);
  const total = weight * of(0) + 3 * of(1) + speed;
  return rated.length > 0 ? (total + 2 * of(2, rated)) / (weight + 6) : total / (weight + 4);
}

async function timeLevel(projectId: string, data: Dataset, level: "trace" | "thread") {
  const composites = `${server.origin}/api/v1/composites`;
  const project = `${server.origin}/api/ui/projects/${projectId}`;
  const turns = level === "trace" ? 1 : 4;
  const scoresUnder = (weight: number) =>
    Array.from({ length: data.size / turns }, (_, unit) => {
      const traces = Array.from({ length: turns }, (_, turn) => unit * turns + turn);
      return level === "trace" && unit % 50 === 7 ? 0 : scoreOf(data, traces, weight);
    });
  const { id } = await post<{ id: string }>(composites, {
    session_id: projectId,
    ...definition(level, 4),
  });
  const scores = scoresUnder(4);
  const isMean = ({ count, avg }: Series["total"]) =>
    assert.ok(count === scores.length && Math.abs((avg ?? 0) - sum(scores) / count) < 1e-8);

  await latency<Series>(`A ${level}'s composite: trend`, 3, () => ({
    run: () => get(`${project}/series`, { key: level }),
    check: ({ total }) => isMean(total),
  }));
  await latency<RunPage>(`A ${level}'s composite: first page under a threshold`, 3, (round) => {
    const limit = 0.30001234 + round / 100;
    const newest = scores.flatMap((score, unit) => (score < limit ? unit : [])).slice(-50);
    return {
      run: () =>
        get(`${project}/runs`, {
          filter: `and(eq(feedback_key, "${level}"), lt(feedback_score, ${limit}))`,
        }),
      check: ({ runs }) =>
        assert.deepEqual(
          runs.map((run) => run.id),
          newest.reverse().map((unit) => data.idOf((unit + 1) * turns - 1)),
        ),
    };
  });
  await latency<Overview>(`A ${level}'s composite: its page`, 3, () => ({
    run: () => get(`${project}/composites/${id}/overview`),
    check: ({ total }) => isMean(total),
  }));
  const halves = { key: level, a: "lt(latency, 1.1995)", b: "gt(latency, 1.1995)" };
  const comparisons = {
    API: () =>
      post<Contrast>(`${server.origin}/api/v1/charts/compare`, {
        session_id: projectId,
        ...halves,
      }),
    page: () => get<Contrast>(`${project}/compare`, halves),
  };
  for (const [name, run] of Object.entries(comparisons)) {
    await latency<Contrast>(`A ${level}'s composite: compare two halves, ${name}`, 3, () => ({
      run,
      check({ a, b, low }) {
        const count = a.count + b.count;
        isMean({ count, avg: (a.count * (a.avg ?? 0) + b.count * (b.avg ?? 0)) / count });
        assert.notEqual(low, null);
      },
    }));
  }
  await send("DELETE", `${composites}/${id}`);
}

export async function spreadGroups(traces: number, place: Place) {
  const target = await newTarget(server.origin, new Dataset(traces, 1, 2), "spread");
  const { projectId, data } = target;
  const { runs } = await get<RunPage>(`${server.origin}/api/ui/projects/${projectId}/runs`);
  if (runs.length === 0) await seedTiny(target, place, SPREAD);
  return {
    traces: () => timeLevel(projectId, data, "trace"),
    threads: () => timeLevel(projectId, data, "thread"),
  };
}
