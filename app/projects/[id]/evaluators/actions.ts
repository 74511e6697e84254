"use server";

import { deleteComposite } from "@/lib/composites/delete";
import { createComposite, updateComposite } from "@/lib/composites/save";
import { compositeSchema } from "@/lib/composites/schema";
import { summariseComposite } from "@/lib/composites/summary";
import { action } from "@/lib/http/action";
import { uuidSchema } from "@/lib/ids";
import { timezoneSchema } from "@/lib/time/zone";

/** Edits the composite with `id`, or creates one, and returns the summary of its scores. */
export const saveCompositeAction = action(
  compositeSchema.safeExtend({
    projectId: uuidSchema,
    id: uuidSchema.optional(),
    timezone: timezoneSchema,
  }),
  async ({ projectId, id, timezone, ...definition }) => {
    const composite = await (id
      ? updateComposite(id, definition)
      : createComposite(projectId, definition));
    return summariseComposite(composite, timezone);
  },
);

export const deleteCompositeAction = action(uuidSchema, (id) => deleteComposite(id));
