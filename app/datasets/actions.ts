"use server";

import { z } from "zod";
import { baseSchema } from "@/lib/base/edits";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { freeText, typedName } from "@/lib/base/text";
import { addExamples } from "@/lib/features/datasets/add-examples";
import { addRunsSchema, addRunsToDataset } from "@/lib/features/datasets/add-runs";
import { deleteDataset } from "@/lib/features/datasets/delete";
import { deleteExamples, editExamples, setSplit } from "@/lib/features/datasets/edit-examples";
import { createDataset, updateDataset } from "@/lib/features/datasets/save";
import { action } from "@/lib/platform/routes/action";
import { splitSchema, splitsSchema } from "@/lib/query/datasets/schema";

/** Edits the dataset with `id`, or creates one. */
export const saveDatasetAction = action(
  z.object({
    id: uuidSchema.optional(),
    name: typedName(LIMITS.nameLength, "Enter a name."),
    description: freeText(5000).transform((text) => text.trim() || null),
    base: baseSchema,
  }),
  ({ id, base, ...fields }) => (id ? updateDataset(id, fields, base) : createDataset(fields)),
);

export const borrowAction = action(
  z.object({ id: uuidSchema, borrowsFrom: uuidSchema.nullable() }),
  ({ id, borrowsFrom }) => updateDataset(id, { borrowsFrom }),
);

export const deleteDatasetAction = action(uuidSchema, (id) => deleteDataset(id));

export const addRunsAction = action(addRunsSchema, addRunsToDataset);

/** Edits the example with `id`, or adds one. */
export const saveExampleAction = action(
  z.object({
    datasetId: uuidSchema,
    id: uuidSchema.optional(),
    inputs: z.string(),
    outputs: z.string().nullable(),
    metadata: z.string().nullable(),
    splits: splitsSchema,
    base: baseSchema,
  }),
  async ({ datasetId, id, base, ...content }) => {
    if (id) await editExamples(datasetId, [{ id, base, ...content }]);
    else await addExamples(datasetId, [content]);
  },
);

const pickedSchema = z.object({ datasetId: uuidSchema, ids: z.array(uuidSchema) });

export const setSplitAction = action(
  pickedSchema.extend({ split: splitSchema, isIn: z.boolean() }),
  ({ datasetId, ids, split, isIn }) => setSplit(datasetId, ids, split, isIn),
);

export const deleteExamplesAction = action(pickedSchema, ({ datasetId, ids }) =>
  deleteExamples(datasetId, ids),
);
