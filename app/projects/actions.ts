"use server";

import { z } from "zod";
import { action } from "@/lib/http/action";
import { uuidSchema } from "@/lib/ids";
import { clearRefusals } from "@/lib/ingest/refusals";
import { deleteProject } from "@/lib/projects/delete";
import { createProject, updateProject } from "@/lib/projects/save";
import { projectNameSchema } from "@/lib/projects/schema";
import { savePeriods } from "@/lib/retention/periods";
import { periodsSchema } from "@/lib/retention/schema";
import { loadSampleProject } from "@/lib/sample/load";

/** Renames the project with `id`, or creates one. */
export const saveProjectAction = action(
  z.object({ id: uuidSchema.optional(), name: projectNameSchema }),
  ({ id, name }) => (id ? updateProject(id, { name }) : createProject({ name })),
);

export const deleteProjectAction = action(uuidSchema, (id) => deleteProject(id));

export const loadSampleAction = action(z.void(), () => loadSampleProject());

export const clearRefusalsAction = action(
  z.object({ projectId: uuidSchema.optional() }),
  ({ projectId }) => clearRefusals(projectId),
);

export const saveRetentionAction = action(
  z.object({ projectId: uuidSchema, periods: periodsSchema.nullable() }),
  ({ projectId, periods }) => savePeriods(projectId, periods),
);
