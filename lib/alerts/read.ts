import { followPins, type Pin } from "@/lib/charts/pins";
import { type Db, db } from "@/lib/db/client";
import type { Alert as AlertRow } from "@/lib/db/generated/client";
import { notFound } from "@/lib/errors";
import { loadScorebook, type Scorebook } from "@/lib/scores/scorebook";
import type { Rule } from "./rule";
import type { Alert, AlertRef, AlertState, Answer, Delivery, Notice } from "./schema";

export const presentRule = (row: AlertRow, book: Scorebook) =>
  followPins(row.rule as Rule, row.pins as Pin[], book);

export async function getAlertRow({ projectId, id }: AlertRef, client: Db = db()) {
  const row = await client.alert.findFirst({ where: { projectId, id } });
  if (!row) throw notFound("This alert");
  return row;
}

/** Oldest first, and without their secrets. */
export async function listAlerts(projectId: string): Promise<Alert[]> {
  const book = await loadScorebook(projectId);
  const rows = await db().alert.findMany({
    where: { projectId },
    orderBy: { id: "asc" },
    include: {
      deliveries: {
        where: { answers: { not: [] } },
        orderBy: { place: "desc" },
        take: 1,
        select: { status: true },
      },
    },
  });
  return rows.map((row) => {
    const { definition: rule, problem } = presentRule(row, book);
    return {
      id: row.id,
      projectId,
      name: row.name,
      rule,
      channel: { kind: row.channel as Alert["channel"]["kind"], host: row.host },
      paused: row.paused,
      state: problem ? "broken" : row.state === "broken" ? "new" : (row.state as AlertState),
      stateSince: row.stateSince.toISOString(),
      fired: row.fired,
      reading: row.reading as Alert["reading"],
      problem,
      undelivered: row.deliveries.some(({ status }) => status !== "delivered"),
    };
  });
}

/** Newest first. */
export async function listDeliveries(ref: AlertRef): Promise<Delivery[]> {
  const { id: alertId } = await getAlertRow(ref);
  const rows = await db().alertDelivery.findMany({
    where: { alertId },
    orderBy: { place: "desc" },
  });
  return rows.map((row) => ({
    notice: row.notice as Notice,
    status: row.status as Delivery["status"],
    nextTryAt: row.nextTryAt.toISOString(),
    answers: row.answers as Answer[],
  }));
}
