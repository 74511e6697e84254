import { deleteConnection } from "@/lib/judge/connections";
import { evaluatorRoute, patchConnection, readFields } from "@/lib/langsmith/evaluators";

export const PATCH = evaluatorRoute(
  async (request, id) => patchConnection(id, await readFields(request)),
  "admin",
);

export const DELETE = evaluatorRoute((_, id) => deleteConnection(id).then(() => ({ id })), "admin");
