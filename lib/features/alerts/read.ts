import { groupBy } from "@/lib/base/collections";
import { notFound } from "@/lib/base/errors";
import { followPins, type Pin } from "@/lib/features/charts/pins";
import { type Db, db } from "@/lib/platform/db/client";
import type { AlertDestination, Alert as AlertRow } from "@/lib/platform/db/generated/client";
import { rows, sql, uuids } from "@/lib/platform/db/sql";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import type { Rule } from "./rule";
import type { Alert, AlertRef, AlertState, Answer, Delivery, Notice } from "./schema";

export const presentRule = (row: AlertRow, book: Scorebook) =>
  followPins(row.rule as Rule, row.pins as Pin[], book);

/** What its form shows and edits. */
export const settingsOf = (row: AlertRow & { destination: AlertDestination }, book: Scorebook) => ({
  name: row.name,
  rule: presentRule(row, book).definition,
  channel: {
    kind: row.destination.channel as Alert["channel"]["kind"],
    host: row.destination.host,
  },
  destinationId: row.destinationId,
});

interface Tried {
  alertId: string;
  status: Delivery["status"];
  tried: boolean;
  isTest: boolean;
}

/** A test that arrives makes up for no notice that did not. */
function deliveryState(newestFirst: Tried[]) {
  const tried = newestFirst.filter(({ tried }) => tried);
  const pending = newestFirst.filter(({ status }) => status === "pending");
  const latest = [tried[0], tried.find(({ isTest }) => !isTest)];
  return {
    waiting: pending.some(({ tried }) => tried) ? pending.length : 0,
    undelivered: latest.some((delivery) => delivery && delivery.status !== "delivered"),
  };
}

export async function getAlertRow({ projectId, id }: AlertRef, client: Db = db()) {
  const row = await client.alert.findFirst({
    where: { projectId, id },
    include: { destination: true },
  });
  if (!row) throw notFound("This alert");
  return row;
}

/** Oldest first, and without their secrets. */
export async function listAlerts(projectId: string, client: Db = db()): Promise<Alert[]> {
  const book = await loadScorebook(projectId, client);
  const alerts = await client.alert.findMany({
    where: { projectId },
    include: { destination: true },
    orderBy: { id: "asc" },
  });
  const deliveries = await rows<Tried>(
    client,
    sql`SELECT alert_id AS "alertId", status, answers <> '[]' AS tried, notice->>'event' = 'test' AS "isTest"
        FROM alert_deliveries WHERE alert_id = ANY(${uuids(alerts.map(({ id }) => id))})
        ORDER BY place DESC`,
  );
  const byAlert = groupBy(deliveries, ({ alertId }) => alertId);
  return alerts.map((row) => {
    const { problem } = presentRule(row, book);
    return {
      id: row.id,
      projectId,
      ...settingsOf(row, book),
      destinationName: row.destination.name,
      paused: row.paused,
      state: problem ? "broken" : row.state === "broken" ? "new" : (row.state as AlertState),
      stateSince: row.stateSince.toISOString(),
      fired: row.fired,
      reading: row.reading as Alert["reading"],
      problem,
      ...deliveryState(byAlert.get(row.id) ?? []),
    };
  });
}

/** Newest first. */
export async function listDeliveries(ref: AlertRef): Promise<Delivery[]> {
  const { id: alertId } = await getAlertRow(ref);
  const deliveries = await db().alertDelivery.findMany({
    where: { alertId },
    orderBy: { place: "desc" },
  });
  return deliveries.map((row) => ({
    notice: row.notice as Notice,
    status: row.status as Delivery["status"],
    nextTryAt: row.nextTryAt.toISOString(),
    answers: row.answers as Answer[],
  }));
}
