import { deleteDataset } from "@/lib/features/datasets/delete";
import { readText } from "@/lib/platform/http/body";
import { route } from "@/lib/platform/routes/route";
import { getDataset } from "@/lib/query/datasets/read";
import { patchDataset, toWireDataset } from "@/lib/wire/langsmith/datasets/datasets";

export const GET = route<{ id: string }>(async (_, { id }) => toWireDataset(await getDataset(id)));

export const PATCH = route<{ id: string }>(async (request, { id }) =>
  patchDataset(id, await readText(request)),
);

export const DELETE = route<{ id: string }>((_, { id }) => deleteDataset(id).then(() => ({ id })));
