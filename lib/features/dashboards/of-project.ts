// A dashboard may chart several projects. A project's share of it is its own charts, and no others.
import type { Db } from "@/lib/platform/db/client";
import { changeCharts, lockDashboard, type StoredChart, toStored } from "./charts";
import { readCharts, WITH_CHARTS } from "./read";
import type { Chart } from "./schema";

const isOf = (projectId: string) => (row: { definition: unknown }) =>
  (row.definition as Chart).projectId === projectId;

/** The dashboards that chart the project, oldest first, each with only those charts. */
export async function listProjectDashboards(projectId: string, tx: Db) {
  const found = await tx.dashboard.findMany({
    where: { charts: { some: { definition: { path: ["projectId"], equals: projectId } } } },
    include: WITH_CHARTS,
    orderBy: { id: "asc" },
  });
  const shares = [];
  for (const { id, name, charts } of found) {
    const own = await readCharts(charts.filter(isOf(projectId)), tx);
    const problem = own.find((one) => one.problem)?.problem;
    shares.push({ id, name, problem, charts: own.map(({ chart }) => chart) });
  }
  return shares;
}

/** These take the places of the project's charts. A dashboard that is left empty goes. */
export async function setProjectCharts(tx: Db, id: string, projectId: string, charts: Chart[]) {
  const all = (await lockDashboard(tx, id)).charts;
  const own = all.filter(isOf(projectId));
  const fresh: StoredChart[] = [];
  for (const [place, chart] of charts.entries()) {
    fresh.push(await toStored(tx, chart, own[place]?.id));
  }
  const kept = all.flatMap((chart) => (own.includes(chart) ? (fresh.shift() ?? []) : chart));
  const next = [...kept, ...fresh];
  if (next.length === 0) await tx.dashboard.delete({ where: { id } });
  else await changeCharts(tx, id, () => next);
}
