import { z } from "zod";
import { invalid, parse } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { getDataset } from "@/lib/query/datasets/read";
import { getProject } from "@/lib/query/projects/read";

/** A composite is a project's or a dataset's. */
export const ownerSchema = z.object({
  session_id: uuidSchema.nullish(),
  dataset_id: uuidSchema.nullish(),
});

export async function findOwner({ session_id, dataset_id }: z.output<typeof ownerSchema>) {
  if (session_id && dataset_id)
    throw invalid("dataset_id", "Give this or session_id, and not both.");
  return dataset_id ? (await getDataset(dataset_id)).id : (session_id ?? undefined);
}

export async function ownerIn(body: unknown): Promise<string> {
  const owner = await findOwner(parse(ownerSchema, body));
  if (!owner) throw invalid("session_id", "Expected a UUID, here or as dataset_id.");
  return owner;
}

export const toWireOwner = async (projectId: string) =>
  (await getProject(projectId)).kind === "dataset"
    ? { session_id: null, dataset_id: projectId }
    : { session_id: projectId, dataset_id: null };
