import { v7 as uuid } from "uuid";
import { type Base, refuseIfChanged } from "@/lib/base/edits";
import { LIMITS } from "@/lib/base/limits";
import { clip } from "@/lib/base/text";
import { type Db, db, transaction, within } from "@/lib/platform/db/client";
import { changeCharts, lockDashboard, type StoredChart, toStored } from "./charts";
import type { Chart } from "./schema";

const create = (tx: Db, name: string) =>
  tx.dashboard.create({ data: { id: uuid(), name }, select: { id: true, name: true } });

export const createDashboard = (name: string, charts: Chart[] = [], outer?: Db) =>
  within(outer, async (tx) => {
    const dashboard = await create(tx, name);
    const stored: StoredChart[] = [];
    for (const chart of charts) stored.push(await toStored(tx, chart));
    await changeCharts(tx, dashboard.id, () => stored);
    return dashboard;
  });

export const renameDashboard = (id: string, name: string, base?: Base, outer?: Db) =>
  within(outer, async (tx) => {
    refuseIfChanged(base, { name: (await lockDashboard(tx, id)).name });
    return tx.dashboard.update({ where: { id }, data: { name }, select: { id: true, name: true } });
  });

export const duplicateDashboard = (id: string) =>
  transaction(async (tx) => {
    const { name, charts } = await lockDashboard(tx, id);
    const copy = await create(tx, clip(`Copy of ${name}`, LIMITS.nameLength));
    await changeCharts(tx, copy.id, () => charts.map((chart) => ({ ...chart, id: uuid() })));
    return copy;
  });

export async function deleteDashboard(id: string): Promise<void> {
  await db().dashboard.deleteMany({ where: { id } });
}
