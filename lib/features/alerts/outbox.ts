import { type Db, db } from "@/lib/platform/db/client";
import { rows, sql } from "@/lib/platform/db/sql";
import type { Answer, Notice } from "./schema";
import { send } from "./send";

const RETRY_SECONDS = [10, 30, 120, 300, 900, 1800];
export const MOST_TRIES = RETRY_SECONDS.length + 1;
/** Well past the time that a receiver is given to answer. */
const LEASE_MS = 60_000;
const AT_ONCE = 20;
const LOG_LENGTH = 100;
export const MOST_WAITING = 10;

/**
 * An alert that flaps while its receiver is down would queue notices faster than they fail. The
 * oldest behind the one being tried go in pairs, so that firings and recoveries still alternate.
 */
async function dropBacklog(tx: Db, alertId: string): Promise<void> {
  const waiting = await tx.alertDelivery.findMany({
    where: { alertId, status: "pending" },
    orderBy: { place: "asc" },
    select: { id: true },
  });
  if (waiting.length <= MOST_WAITING) return;
  const pairs = Math.ceil((waiting.length - MOST_WAITING) / 2);
  const text = `Not sent, because more than ${MOST_WAITING} notices were waiting.`;
  const answer: Answer = { at: new Date().toISOString(), ok: false, status: null, text };
  await tx.alertDelivery.updateMany({
    where: { id: { in: waiting.slice(1, 1 + 2 * pairs).map(({ id }) => id) }, status: "pending" },
    data: { status: "failed", answers: [answer] },
  });
}

/** Queues a notice, or with its `answer` only logs it. */
export async function addToOutbox(tx: Db, alertId: string, notice: Notice, answer?: Answer) {
  await tx.alertDelivery.create({
    data: {
      id: notice.id,
      alertId,
      notice,
      nextTryAt: new Date(0),
      ...(answer && { tries: 1, answers: [answer], status: answer.ok ? "delivered" : "failed" }),
    },
  });
  await dropBacklog(tx, alertId);
  await tx.$executeRaw`
    DELETE FROM alert_deliveries WHERE status <> 'pending' AND id IN (
      SELECT id FROM alert_deliveries WHERE alert_id = ${alertId}::uuid
      ORDER BY place DESC OFFSET ${LOG_LENGTH})`;
}

async function deliver({ id, tries }: { id: string; tries: number }, clock: () => number) {
  const where = { id, status: "pending", tries };
  if (tries >= MOST_TRIES) {
    // The process that made the last try stopped before it could say how that went.
    await db().alertDelivery.updateMany({ where, data: { status: "failed" } });
    return;
  }
  const [claimed] = await db().alertDelivery.updateManyAndReturn({
    where,
    data: { tries: tries + 1, nextTryAt: new Date(clock() + LEASE_MS) },
    // Read now, so that a retry goes to a corrected address.
    include: { alert: { select: { destination: true } } },
  });
  if (!claimed) return;
  const answer = await send(claimed.alert.destination, claimed.notice as Notice);
  const wait = RETRY_SECONDS[tries];
  await db().alertDelivery.updateMany({
    where: { ...where, tries: tries + 1 },
    data: {
      answers: [...(claimed.answers as Answer[]), answer],
      status: answer.ok ? "delivered" : wait ? "pending" : "failed",
      nextTryAt: new Date(clock() + (wait ?? 0) * 1000),
    },
  });
}

/** Sends each alert's oldest waiting notice, so that a recovery never overtakes its firing. */
export async function deliverNotices(clock = Date.now): Promise<void> {
  const due = await rows<{ id: string; tries: number }>(
    db(),
    sql`SELECT d.id, d.tries
        FROM (SELECT DISTINCT ON (alert_id) id, alert_id, tries, next_try_at FROM alert_deliveries
              WHERE status = 'pending' ORDER BY alert_id, place) d
        JOIN alerts a ON a.id = d.alert_id
        JOIN projects p ON p.id = a.project_id AND p.deleted_at IS NULL
        WHERE d.next_try_at <= ${new Date(clock()).toISOString()}::timestamptz
        ORDER BY d.next_try_at LIMIT ${AT_ONCE}`,
  );
  await Promise.all(due.map((delivery) => deliver(delivery, clock)));
}
