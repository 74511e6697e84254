import { deleteComposite } from "@/lib/composites/delete";
import { getComposite } from "@/lib/composites/read";
import { readJsonBody } from "@/lib/http/body";
import { route } from "@/lib/http/route";
import { toWireFormula, updateFormula } from "@/lib/langsmith/formulas";

export const GET = route<{ id: string }>(async (_, { id }) =>
  toWireFormula(await getComposite(id)),
);

export const PUT = route<{ id: string }>(async (request, { id }) =>
  updateFormula(id, await readJsonBody(request)),
);

export const DELETE = route<{ id: string }>((_, { id }) =>
  deleteComposite(id).then(() => ({ id })),
);
