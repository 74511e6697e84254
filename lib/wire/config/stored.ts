import { LIMITS } from "@/lib/base/limits";
import { freeName, tidyName } from "@/lib/base/text";
import { listAlerts } from "@/lib/features/alerts/read";
import { listProjectDashboards } from "@/lib/features/dashboards/of-project";
import { listConnections } from "@/lib/features/evaluators/judge/connections";
import { findEvaluators } from "@/lib/features/evaluators/read";
import { listQueues } from "@/lib/features/review/read";
import { listViews } from "@/lib/features/saved-views/store";
import { type Db, db } from "@/lib/platform/db/client";
import { sql } from "@/lib/platform/db/sql";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { KINDS, type Kind } from "./report";
import type { Items } from "./schema";
import type { Item } from "./write-config";

type Saved<Value> = Value & { id: string; problem?: string | null; keys?: string[] };

export interface StoredItem extends Item {
  value: Saved<Items[Kind]>;
  /** It shares its saved name with an older one, and so goes by another in files. */
  isNumbered: boolean;
}

/** Give the oldest first. A later one of the same name gets a number, since files match by name. */
function underOwnNames<T extends { name: string }>(all: T[], tidy = tidyName) {
  const taken = all.map(({ name }) => tidy(name));
  return all.map((one, place) => {
    const own = tidy(one.name);
    const isNumbered = taken.indexOf(own) < place;
    const name = isNumbered ? freeName(own, taken, LIMITS.nameLength) : own;
    taken.push(name);
    return { value: { ...one, name }, isNumbered };
  });
}

export const namedConnections = async (client?: Db) =>
  underOwnNames(await listConnections(client)).map(({ value }) => value);

const READERS: { [K in Kind]: (projectId: string, tx: Db) => Promise<Saved<Items[K]>[]> } = {
  composites: async (projectId, tx) =>
    [...(await loadScorebook(projectId, tx)).composites.values()].map((composite) => ({
      ...composite,
      aggregation: composite.aggregation === "avg" ? "average" : composite.aggregation,
    })),
  async evaluators(projectId, tx) {
    const names = new Map((await namedConnections(tx)).map(({ id, name }) => [id, name]));
    return (await findEvaluators(sql`e.project_id = ${projectId}::uuid`, tx)).map((one) =>
      one.type === "code" ? one : { ...one, connection: names.get(one.connectionId) ?? "" },
    );
  },
  queues: async (projectId, tx) => (await listQueues({ projectId }, tx)).toReversed(),
  alerts: async (projectId, tx) =>
    (await listAlerts(projectId, tx)).map(({ id, name, paused, problem, ...alert }) => ({
      ...{ id, name, paused, problem },
      ...alert.rule,
      destination: alert.destinationName,
    })),
  views: async (projectId, tx) =>
    (await listViews(projectId, tx)).map(({ definition, ...view }) => ({ ...view, ...definition })),
  dashboards: listProjectDashboards,
};

/** All that a file carries of a project. */
export async function readStored(projectId: string, tx: Db = db()): Promise<StoredItem[]> {
  const items: StoredItem[] = [];
  for (const kind of KINDS) {
    const saved: StoredItem["value"][] = await READERS[kind](projectId, tx);
    // A composite's name is a feedback key, in which every space counts.
    const named = underOwnNames(saved, kind === "composites" ? String : tidyName);
    items.push(...named.map((item) => ({ kind, ...item })));
  }
  return items;
}
