import { notFound, UserError } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { storable } from "@/lib/base/text";
import { keyProject } from "@/lib/platform/access/scope";
import { type Db, db } from "@/lib/platform/db/client";
import { rows, type Sql, sql, TRUE } from "@/lib/platform/db/sql";
import { lockProject } from "@/lib/query/projects/lock";
import type { Dataset } from "./schema";

/** A dataset gathers examples from any project, so every read and write of one begins here. */
export function requireAllProjects(): void {
  if (!keyProject()) return;
  throw new UserError(403, "Datasets and experiments need an API key for all projects.");
}

const time = (value: Sql) =>
  sql`to_char(${value} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

const EXPERIMENTS = sql`FROM projects x WHERE x.dataset_id = d.id AND x.deleted_at IS NULL`;

function findDatasets(where: Sql, client: Db = db()) {
  requireAllProjects();
  return rows<Dataset>(
    client,
    sql`SELECT d.id, p.name, p.description, p.extra AS metadata, d.data_type AS "dataType",
          p.scored_by AS "borrowsFrom", d.version,
          ${time(sql`p.created_at`)} AS "createdAt", ${time(sql`d.modified_at`)} AS "modifiedAt",
          (SELECT count(*)::int FROM examples e WHERE e.dataset_id = d.id AND e.until_version IS NULL)
            AS "exampleCount",
          (SELECT count(*)::int ${EXPERIMENTS}) AS "experimentCount",
          (SELECT ${time(sql`max(x.created_at)`)} ${EXPERIMENTS}) AS "lastExperimentAt"
        FROM datasets d JOIN projects p ON p.id = d.id WHERE ${where} ORDER BY p.created_at DESC, d.id`,
  );
}

/** Newest first. */
export const listDatasets = () => findDatasets(TRUE);

export async function getDataset(id: string, client?: Db): Promise<Dataset> {
  const [dataset] = await findDatasets(sql`d.id = ${toUuid(id) ?? null}::uuid`, client);
  if (!dataset) throw notFound(`Dataset ${id}`);
  return dataset;
}

export const findDatasetByName = async (name: string, client?: Db) =>
  (await findDatasets(sql`p.name = ${storable(name)}`, client)).at(0) ?? null;

/** Makes changes to a dataset, its examples and its list of experiments take turns. */
export async function lockDataset(tx: Db, id: string): Promise<Dataset> {
  const uuid = toUuid(id);
  if (uuid) await lockProject(tx, uuid);
  return getDataset(id, tx);
}
