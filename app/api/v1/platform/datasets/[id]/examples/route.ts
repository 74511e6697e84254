import { route } from "@/lib/platform/routes/route";
import {
  createExamples,
  examplesInForm,
  updateExamples,
} from "@/lib/wire/langsmith/datasets/write-examples";

export const POST = route<{ id: string }>(async (request, { id }) =>
  createExamples(id, await examplesInForm(request)),
);

export const PATCH = route<{ id: string }>(async (request, { id }) =>
  updateExamples(await examplesInForm(request), id),
);
