import { fromMicros } from "@/lib/base/time/instant";
import { sql } from "@/lib/platform/db/sql";
import { catchUp, copyRows } from "@/lib/query/copy/read";
import { listTracingProjects } from "@/lib/query/projects/read";
import type { ProjectSummary } from "@/lib/query/projects/schema";
import { rounded } from "@/lib/query/scores/value";

interface Row {
  id: string;
  traces: number;
  errorRate: number;
  newest: number;
  latencies: number[] | null;
}

/** The most recently active first. */
export async function listProjectSummaries(): Promise<ProjectSummary[]> {
  const [projects] = await Promise.all([listTracingProjects(), catchUp()]);
  const found = await copyRows<Row>(
    sql`SELECT project_id AS id, count(*) AS traces, avg((status = 'error')::int) AS "errorRate",
          epoch_us(max(start_time)) AS newest, quantile_cont(latency, [0.5, 0.99]) AS latencies
        FROM heads GROUP BY project_id`,
  );
  const byId = new Map(found.map((row) => [row.id, row]));
  const summaries = projects.map((project) => {
    const row = byId.get(project.id);
    return {
      ...project,
      traceCount: row?.traces ?? 0,
      errorRate: row?.errorRate ?? null,
      lastActivity: row ? fromMicros(row.newest) : null,
      latencyP50: rounded(row?.latencies?.[0]),
      latencyP99: rounded(row?.latencies?.[1]),
    };
  });
  const activity = (project: ProjectSummary) => project.lastActivity ?? project.createdAt;
  return summaries.sort((a, b) => activity(b).localeCompare(activity(a)));
}
