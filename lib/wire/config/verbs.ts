// Only translation. Every rule is in the verbs that the browser calls too.
import { invalid, parse } from "@/lib/base/errors";
import { listDestinations } from "@/lib/features/alerts/destinations";
import { getAlertRow } from "@/lib/features/alerts/read";
import { ruleSchema } from "@/lib/features/alerts/rule";
import { deleteAlert, pauseAlert, saveAlert } from "@/lib/features/alerts/save";
import { deleteComposite } from "@/lib/features/composites/delete";
import { createComposite, updateComposite } from "@/lib/features/composites/save";
import { setProjectCharts } from "@/lib/features/dashboards/of-project";
import { createDashboard, renameDashboard } from "@/lib/features/dashboards/save";
import { deleteEvaluator } from "@/lib/features/evaluators/delete";
import { getEvaluator } from "@/lib/features/evaluators/read";
import { prepareCreation, prepareUpdate } from "@/lib/features/evaluators/save";
import { definitionSchema } from "@/lib/features/evaluators/schema";
import { deleteQueue, insertQueue, updateQueue } from "@/lib/features/review/save";
import { deleteView, saveView } from "@/lib/features/saved-views/store";
import type { Db } from "@/lib/platform/db/client";
import { compositeSchema } from "@/lib/query/scores/composite";
import type { Kind } from "./report";
import type { Items } from "./schema";
import { namedConnections } from "./stored";

export interface Step {
  write(tx: Db): Promise<unknown>;
  /** After the commit. */
  follow?(): Promise<unknown>;
}

interface Verbs<Value> {
  /** Does what needs no transaction. With `id` the step edits, and without it creates. */
  prepare(projectId: string, value: Value, id?: string): Promise<Step> | Step;
  remove(tx: Db, projectId: string, id: string): Promise<unknown>;
}

function byName<T extends { name: string }>(all: T[], name: string, field: string, fix: string): T {
  const found = all.find((one) => one.name === name);
  if (found) return found;
  const names = all.slice(0, 10).map((one) => `“${one.name}”`);
  const known = names.length > 0 ? ` This server has ${names.join(", ")}.` : "";
  throw invalid(field, `There is no ${field} named “${name}”.${known} ${fix}`);
}

async function judgeFields(connection: string, id?: string) {
  const fix = "An admin adds one in a judge's form.";
  const former = id ? await getEvaluator(id) : undefined;
  return {
    connectionId: byName(await namedConnections(), connection, "connection", fix).id,
    // They are runs of one project, so no file holds them.
    examples: former?.type === "judge" ? former.examples : [],
  };
}

export const VERBS: { [K in Kind]: Verbs<Items[K]> } = {
  composites: {
    prepare(projectId, { aggregation, takeOverKey: takeOver, ...rest }, id) {
      const given = { ...rest, aggregation: aggregation === "average" ? "avg" : aggregation };
      const definition = parse(compositeSchema, given);
      const save = id ? updateComposite : createComposite;
      return { write: (outer) => save(id ?? projectId, definition, { takeOver, outer }) };
    },
    remove: (tx, _, id) => deleteComposite(id, tx),
  },
  evaluators: {
    async prepare(projectId, value, id) {
      const resolved = value.type === "judge" && (await judgeFields(value.connection, id));
      const definition = parse(definitionSchema, { ...value, ...resolved });
      if (id) return prepareUpdate(id, definition);
      return { write: await prepareCreation(projectId, definition) };
    },
    remove: (tx, _, id) => deleteEvaluator(id, tx),
  },
  queues: {
    prepare: (projectId, settings, id) => ({
      write: (tx) =>
        id ? updateQueue(id, settings, undefined, tx) : insertQueue(tx, { ...settings, projectId }),
    }),
    remove: (tx, _, id) => deleteQueue(id, tx),
  },
  alerts: {
    async prepare(projectId, { name, paused, destination, ...watched }, id) {
      const rule = parse(ruleSchema, watched);
      const fix = "An admin adds one under Alerts, Destinations.";
      const { kind, id: destinationId } = byName(
        await listDestinations(),
        destination,
        "destination",
        fix,
      );
      const alert = { projectId, id, name, rule, channel: { kind, destinationId } };
      return {
        async write(tx) {
          const ref = { projectId, ...(await saveAlert(alert, tx)) };
          if ((await getAlertRow(ref, tx)).paused !== paused) await pauseAlert(ref, paused, tx);
        },
      };
    },
    remove: (tx, projectId, id) => deleteAlert({ projectId, id }, tx),
  },
  views: {
    prepare: (projectId, { name, ...view }) => ({
      write: (tx) => saveView(projectId, name, view, undefined, tx),
    }),
    remove: (tx, projectId, id) => deleteView(projectId, id, tx),
  },
  dashboards: {
    prepare(projectId, { name, charts }, id) {
      const own = charts.map((chart) => ({ ...chart, projectId }));
      return {
        async write(tx) {
          if (!id) return createDashboard(name, own, tx);
          await renameDashboard(id, name, undefined, tx);
          return setProjectCharts(tx, id, projectId, own);
        },
      };
    },
    remove: (tx, projectId, id) => setProjectCharts(tx, id, projectId, []),
  },
};

export const prepare = <K extends Kind>(kind: K, projectId: string, value: Items[K], id?: string) =>
  VERBS[kind].prepare(projectId, value, id);
