import { v7 as uuid } from "uuid";
import type { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { conflict, invalid, notFound } from "@/lib/base/errors";
import { freeName } from "@/lib/base/text";
import { roleOf } from "@/lib/platform/access/caller";
import { currentCaller } from "@/lib/platform/access/protection";
import { type Db, db, transaction } from "@/lib/platform/db/client";
import type { AlertDestination } from "@/lib/platform/db/generated/client";
import { sealChannel } from "./channel";
import { KINDS } from "./kinds";
import type { AlertInput, Destination, destinationSchema } from "./schema";

/** They are few and seldom change, so all changes take turns. */
const lockDestinations = (tx: Db) =>
  tx.$executeRaw`LOCK TABLE alert_destinations IN SHARE ROW EXCLUSIVE MODE`;

async function getRecord(client: Db, id: string) {
  const record = await client.alertDestination.findUnique({
    where: { id },
    include: { alerts: { select: { projectId: true } } },
  });
  if (!record) throw notFound("This destination");
  return record;
}

export async function listDestinations(client: Db = db()): Promise<Destination[]> {
  const records = await client.alertDestination.findMany({
    include: { alerts: { select: { projectId: true } } },
    orderBy: { id: "asc" },
  });
  return records.map(({ id, name, channel, host, projectIds, alerts }) => ({
    id,
    name,
    kind: channel as Destination["kind"],
    host,
    projectIds,
    usedIn: alerts.map(({ projectId }) => projectId),
  }));
}

/** Its readers were chosen for some projects' data, so only an admin sends them another's. */
export async function reachDestination(client: Db, projectId: string, id: string) {
  const record = await getRecord(client, id);
  if (record.projectIds.includes(projectId) || roleOf(currentCaller()) === "admin") return record;
  throw invalid(
    "destination",
    `This project may not send to “${record.name}”. An admin can allow that under Alerts, Destinations.`,
  );
}

const allow = (tx: Db, { id, projectIds }: AlertDestination, projectId: string) =>
  tx.alertDestination.update({
    where: { id },
    data: { projectIds: distinct([...projectIds, projectId]) },
  });

/** The destination for an alert's channel. An address that was typed becomes one. */
export async function settleDestination(
  tx: Db,
  { projectId, channel }: Pick<AlertInput, "projectId" | "channel">,
  savedId?: string,
): Promise<string> {
  await lockDestinations(tx);
  if (channel.destinationId) {
    const chosen = await reachDestination(tx, projectId, channel.destinationId);
    return (await allow(tx, chosen, projectId)).id;
  }
  const saved = savedId ? await getRecord(tx, savedId) : undefined;
  const sealed = sealChannel(channel, saved);
  if (saved?.channel === channel.kind) {
    if (!channel.url && !channel.secret) return saved.id;
    // Editing one alert must not redirect any other.
    if (saved.alerts.length === 1 && saved.projectIds.length === 1) {
      return (await tx.alertDestination.update({ where: { id: saved.id }, data: sealed })).id;
    }
  }
  const taken = (await listDestinations(tx)).map(({ name }) => name);
  const name = freeName(KINDS[channel.kind].label, taken);
  const data = { id: uuid(), name, projectIds: [projectId], ...sealed };
  return (await tx.alertDestination.create({ data })).id;
}

/** Edits the destination with `id`, for every alert that uses it, or creates one. */
export const saveDestination = (input: z.output<typeof destinationSchema>) =>
  transaction(async (tx) => {
    const { id = uuid(), projectId, name, channel } = input;
    await lockDestinations(tx);
    if (await tx.alertDestination.count({ where: { name, id: { not: id } } })) {
      throw invalid("name", "Another destination has this name.");
    }
    const saved = input.id ? await getRecord(tx, id) : undefined;
    const data = { name, ...sealChannel(channel, saved) };
    await tx.alertDestination.upsert({
      where: { id },
      create: { ...data, id, projectIds: [projectId] },
      update: data,
    });
  });

const IN_USE = "Alerts still send to it. Change or delete those first.";

export const setAllowed = (id: string, projectId: string, isAllowed: boolean) =>
  transaction(async (tx) => {
    await lockDestinations(tx);
    const record = await getRecord(tx, id);
    if (isAllowed) return void (await allow(tx, record, projectId));
    if (record.alerts.some((alert) => alert.projectId === projectId)) throw conflict(IN_USE);
    const projectIds = record.projectIds.filter((other) => other !== projectId);
    await tx.alertDestination.update({ where: { id }, data: { projectIds } });
  });

export const deleteDestination = (id: string) =>
  transaction(async (tx) => {
    await lockDestinations(tx);
    if ((await getRecord(tx, id)).alerts.length > 0) throw conflict(IN_USE);
    await tx.alertDestination.delete({ where: { id } });
  });

/** Deleted projects take their alerts along, and the secrets that only they could use. */
export async function forgetProjectAlerts(tx: Db, projectIds: string[]): Promise<void> {
  await lockDestinations(tx);
  await tx.alert.deleteMany({ where: { projectId: { in: projectIds } } });
  const where = { projectIds: { hasSome: projectIds } };
  for (const { id, projectIds: allowed } of await tx.alertDestination.findMany({ where })) {
    const left = allowed.filter((projectId) => !projectIds.includes(projectId));
    if (left.length === 0) await tx.alertDestination.delete({ where: { id } });
    else await tx.alertDestination.update({ where: { id }, data: { projectIds: left } });
  }
}
