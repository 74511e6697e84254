"use server";

import { z } from "zod";
import { baseSchema } from "@/lib/base/edits";
import { uuidSchema } from "@/lib/base/ids";
import { scoreExperiment } from "@/lib/features/datasets/score-experiment";
import { applyUpdate } from "@/lib/features/evaluators/apply-update";
import { deleteEvaluator } from "@/lib/features/evaluators/delete";
import {
  connectionSchema,
  deleteConnection,
  saveConnection,
} from "@/lib/features/evaluators/judge/connections";
import {
  backfillSchema,
  cancelBackfill,
  resumeBackfill,
  startBackfill,
} from "@/lib/features/evaluators/queue/backfill";
import { retryEvaluations, retrySchema } from "@/lib/features/evaluators/queue/log";
import {
  createEvaluator,
  setPaused,
  tryNow,
  updateEvaluator,
} from "@/lib/features/evaluators/save";
import { definitionSchema } from "@/lib/features/evaluators/schema";
import { summariseEvaluator } from "@/lib/features/evaluators/summary";
import { changeExamples, restoreEvaluator } from "@/lib/features/evaluators/versions";
import { action } from "@/lib/platform/routes/action";

/** Edits the evaluator with `id`, or creates one, and returns its summary. */
export const saveEvaluatorAction = action(
  z
    .object({
      projectId: uuidSchema,
      id: uuidSchema.optional(),
      base: baseSchema,
    })
    .and(definitionSchema),
  async ({ projectId, id, base, ...definition }) => {
    const saved = await (id
      ? updateEvaluator(id, definition, base)
      : createEvaluator(projectId, definition));
    return summariseEvaluator({ ...saved, projectId });
  },
);

export const restoreEvaluatorAction = action(
  z.object({ id: uuidSchema, version: z.int() }),
  ({ id, version }) => restoreEvaluator(id, version),
);

export const changeExamplesAction = action(
  z.object({ id: uuidSchema, added: z.array(uuidSchema), removed: z.array(uuidSchema) }),
  ({ id, added, removed }) => changeExamples(id, added, removed),
);

export const scoreExperimentAction = action(uuidSchema, (id) => scoreExperiment(id));

export const tryNowAction = action(uuidSchema, (id) => tryNow(id));

export const applyUpdateAction = action(
  z.object({ id: uuidSchema, rerun: z.boolean() }),
  ({ id, rerun }) => applyUpdate(id, rerun),
);

export const pauseEvaluatorAction = action(
  z.object({ id: uuidSchema, paused: z.boolean() }),
  ({ id, paused }) => setPaused(id, paused),
);

export const deleteEvaluatorAction = action(uuidSchema, (id) => deleteEvaluator(id));

export const startBackfillAction = action(
  backfillSchema.extend({ id: uuidSchema, counted: z.int32().min(0) }),
  ({ id, counted, ...plan }) => startBackfill(id, plan, counted),
);

export const cancelBackfillAction = action(uuidSchema, (id) => cancelBackfill(id));

export const resumeBackfillAction = action(uuidSchema, (id) => resumeBackfill(id));

export const retryEvaluationsAction = action(
  retrySchema.extend({ id: uuidSchema, projectId: uuidSchema.optional() }),
  ({ id, runIds, projectId }) => retryEvaluations(id, runIds, projectId),
);

export const saveConnectionAction = action(
  connectionSchema.extend({ id: uuidSchema.optional(), base: baseSchema }),
  ({ id, base, ...connection }) => saveConnection(connection, id, base),
  "admin",
);

export const deleteConnectionAction = action(uuidSchema, (id) => deleteConnection(id), "admin");
