"use server";

import { z } from "zod";
import { baseSchema } from "@/lib/base/edits";
import { uuidSchema } from "@/lib/base/ids";
import { deleteComposite } from "@/lib/features/composites/delete";
import { createComposite, updateComposite } from "@/lib/features/composites/save";
import { summariseSaved } from "@/lib/features/composites/summary";
import { deleteKey } from "@/lib/features/names/keys";
import { keyRefSchema } from "@/lib/features/names/schema";
import { action } from "@/lib/platform/routes/action";
import { compositeSchema } from "@/lib/query/scores/composite";
import { listFormerNames } from "@/lib/query/scores/former-names";
import { underPresentNames } from "@/lib/query/scores/naming";

/** Edits the composite with `id`, or creates one, and returns the summary of its scores. */
export const saveCompositeAction = action(
  compositeSchema.safeExtend({
    projectId: uuidSchema,
    id: uuidSchema.optional(),
    base: baseSchema,
    takeOver: z.boolean().optional(),
  }),
  async ({ projectId, id, base, takeOver, ...typed }) => {
    // The form may have been open since before a part was renamed.
    const definition = underPresentNames(typed, await listFormerNames(projectId));
    const composite = await (id
      ? updateComposite(id, definition, { base, takeOver })
      : createComposite(projectId, definition, { takeOver }));
    return summariseSaved({ ...composite, projectId });
  },
);

export const deleteCompositeAction = action(uuidSchema, (id) => deleteComposite(id));

export const deleteKeyAction = action(keyRefSchema, ({ projectId, key }) =>
  deleteKey(projectId, key),
);
