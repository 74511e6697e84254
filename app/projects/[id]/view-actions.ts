"use server";

import { action } from "@/lib/http/action";
import { uuidSchema } from "@/lib/ids";
import { projectIdSchema } from "@/lib/projects/schema";
import { viewNameSchema, viewSchema } from "@/lib/views/schema";
import { deleteView, renameView, saveView } from "@/lib/views/views";

export const saveViewAction = action(
  projectIdSchema.extend({ name: viewNameSchema, definition: viewSchema }),
  ({ projectId, name, definition }) => saveView(projectId, name, definition),
);

export const renameViewAction = action(
  projectIdSchema.extend({ id: uuidSchema, name: viewNameSchema }),
  ({ projectId, id, name }) => renameView(projectId, id, name),
);

export const deleteViewAction = action(
  projectIdSchema.extend({ id: uuidSchema }),
  ({ projectId, id }) => deleteView(projectId, id),
);
