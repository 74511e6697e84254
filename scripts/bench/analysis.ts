import assert from "node:assert/strict";
import type { ChartData } from "@/lib/features/charts/schema";
import type { GroupComparison } from "@/lib/features/compare/schema";
import type { Change, Overview } from "@/lib/features/composites/explain/schema";
import type { Preview } from "@/lib/features/composites/tuning/schema";
import type { ListedRuns } from "@/lib/query/runs/list";
import { KEYS, SEARCH_WORD } from "./dataset";
import { get } from "./http";
import { latency } from "./measure";
import { assertMean, WEIGHTS } from "./reads";
import type { Target } from "./writes";

const ROUNDS = 3;

export async function timeAnalysis({ origin, projectId, data }: Target, compositeId: string) {
  const project = `${origin}/api/ui/projects/${projectId}`;
  const scores = data.composite(WEIGHTS);
  const startOf = (trace: number) => new Date(data.startOf(trace)).toISOString();
  const metric = (stat: string) => JSON.stringify({ kind: "score", key: "quality", stat });

  await latency<ChartData>("Percentile trend", ROUNDS, (round) => {
    const percent = [10, 25, 75, 90][round] as number;
    return {
      run: () => get(`${project}/chart`, { metric: metric(`p${percent}`) }),
      check({ lines }) {
        const rank = ((data.size - 1) * percent) / 100;
        const [below = 0, above = 0] = scores.toSorted().subarray(Math.floor(rank));
        assert.ok(
          Math.abs((lines[0]?.total.value ?? 0) - below - (above - below) * (rank % 1)) < 1e-8,
        );
      },
    };
  });
  await latency<ChartData>("Trend split by metadata", ROUNDS, (round) => ({
    run: () =>
      get(`${project}/chart`, {
        metric: metric("mean"),
        split: '{"by":"metadata","key":"model"}',
        from: startOf(round),
      }),
    check({ lines }) {
      assert.equal(lines.length, 3);
      for (const { name, total } of lines) {
        assertMean(
          { ...total, avg: total.value },
          scores.filter((_, trace) => trace >= round && data.modelOf(trace) === name),
        );
      }
    },
  }));
  await latency<Preview>("Full preview of unsaved weights", ROUNDS, (round) => {
    const weights = [1, 2 + round, 1, 3];
    const parts = KEYS.map((key, index) => ({ key, weight: weights[index] }));
    const draft = JSON.stringify({ aggregation: "avg", parts, passMark: 0.5 });
    return {
      run: () => get(`${project}/tuning/preview`, { compositeId, draft }),
      check: ({ after }) =>
        assert.equal(after.passed, data.composite(weights).filter((score) => score >= 0.5).length),
    };
  });
  await latency<Overview>("A composite's page, 30 days", ROUNDS, (round) => ({
    run: () =>
      get(`${project}/composites/${compositeId}/overview`, {
        from: startOf(round),
        to: new Date(data.to).toISOString(),
      }),
    check: ({ total }) => assertMean(total, scores.subarray(round)),
  }));
  await latency<Change>("What changed, one week against the next", ROUNDS, (round) => {
    const day = (n: number) => data.from + (n + round) * 86_400_000;
    const week = (first: number) => JSON.stringify({ from: day(first), to: day(first + 7) });
    const inLaterWeek = (trace: number) =>
      data.startOf(trace) >= day(17) && data.startOf(trace) < day(24);
    return {
      run: () =>
        get(`${project}/composites/${compositeId}/change`, { before: week(10), after: week(17) }),
      check: ({ after }) =>
        assertMean(
          after,
          scores.filter((_, trace) => inLaterWeek(trace)),
        ),
    };
  });
  await latency<GroupComparison>("Compare two models, all time", ROUNDS, (round) => {
    const group = (n: number) =>
      `and(eq(metadata_key, "model"), eq(metadata_value, "${data.modelOf(n)}"))`;
    return {
      run: () =>
        get(`${project}/compare`, { key: "quality", a: group(round), b: group(round + 1) }),
      check({ b, low }) {
        assertMean(
          b,
          scores.filter((_, trace) => data.modelOf(trace) === data.modelOf(round + 1)),
        );
        assert.notEqual(low, null);
      },
    };
  });
}

export async function timeSearch({ origin, projectId, data }: Target) {
  const project = `${origin}/api/ui/projects/${projectId}`;
  await latency<ListedRuns>("Text search, first page, a word in 1% of traces", 5, (round) => {
    const newest = Math.floor((data.size - 1) / 100) - round;
    const expected = Array.from({ length: 50 }, (_, n) => data.idOf((newest - n) * 100));
    const to = new Date(data.startOf(newest * 100) + 1).toISOString();
    return {
      run: () => get(`${project}/runs`, { filter: `search("${SEARCH_WORD}")`, to }),
      check: ({ runs }) =>
        assert.deepEqual(
          runs.map((run) => run.id),
          expected,
        ),
    };
  });
  await latency<ListedRuns>("Text search, a word in none", 3, (round) => ({
    run: () => get(`${project}/runs`, { filter: `search("absent${round}")` }),
    check: ({ runs, next }) => assert.deepEqual([runs, next], [[], null]),
  }));
}
