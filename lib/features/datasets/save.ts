import { type Base, refuseIfChanged } from "@/lib/base/edits";
import { invalid, UserError } from "@/lib/base/errors";
import { type Db, transaction } from "@/lib/platform/db/client";
import { findDatasetByName, getDataset, lockDataset } from "@/lib/query/datasets/read";
import type { Dataset } from "@/lib/query/datasets/schema";
import { insertProject } from "@/lib/query/projects/save";

export type DatasetChanges = Partial<
  Pick<Dataset, "name" | "description" | "metadata" | "borrowsFrom">
>;

const NAME_TAKEN = "A dataset with this name already exists.";

async function claimName(tx: Db, name: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('dataset'), hashtext(${name}))`;
  if (await findDatasetByName(name, tx)) throw new UserError(409, NAME_TAKEN, { name: NAME_TAKEN });
}

/** The dataset's own definitions are kept, and apply again once it borrows from nobody. */
async function borrow(tx: Db, datasetId: string, lender: string | null): Promise<void> {
  // The lock makes a deletion of the lender come wholly before or after.
  const isLender = () =>
    tx.$executeRaw`SELECT FROM projects
      WHERE id = ${lender}::uuid AND kind = 'tracing' AND deleted_at IS NULL FOR SHARE`;
  if (lender && !(await isLender())) throw invalid("borrowsFrom", "Choose a tracing project.");
  await tx.project.update({ where: { id: datasetId }, data: { scoredBy: lender } });
  await tx.project.updateMany({ where: { datasetId }, data: { scoredBy: lender ?? datasetId } });
}

export type NewDataset = DatasetChanges & { name: string; id?: string; dataType?: string };

export async function insertDataset(tx: Db, input: NewDataset): Promise<Dataset> {
  const { name, description, metadata, borrowsFrom, dataType = "kv" } = input;
  await claimName(tx, name);
  const { id, createdAt } = await insertProject(tx, {
    id: input.id,
    kind: "dataset",
    name,
    description,
    extra: metadata ?? undefined,
  });
  await tx.dataset.create({ data: { id, dataType, version: 0, modifiedAt: createdAt } });
  await tx.datasetVersion.create({ data: { datasetId: id, version: 0, asOf: createdAt } });
  if (borrowsFrom) await borrow(tx, id, borrowsFrom);
  return getDataset(id, tx);
}

export const createDataset = (input: NewDataset) => transaction((tx) => insertDataset(tx, input));

/** A field that is left out stays as it is. `base` has the name, description and `borrowsFrom`. */
export const updateDataset = (datasetId: string, changes: DatasetChanges, base?: Base) =>
  transaction(async (tx) => {
    const { id, name, description, borrowsFrom } = await lockDataset(tx, datasetId);
    refuseIfChanged(base, { name, description, borrowsFrom });
    if (changes.name !== undefined && changes.name !== name) await claimName(tx, changes.name);
    await tx.project.update({
      where: { id },
      data: { name: changes.name, description: changes.description, extra: changes.metadata },
    });
    if (changes.borrowsFrom !== undefined) await borrow(tx, id, changes.borrowsFrom);
    return getDataset(id, tx);
  });
