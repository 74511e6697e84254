import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { checkSchema, reportSchema } from "@/lib/features/check/schema";
import { compositeSchema } from "@/lib/query/scores/composite";
import { scaleSchema } from "@/lib/query/scores/feedback-configs";
import { partSchema } from "@/lib/query/scores/part";
import { agreementQuerySchema } from "@/lib/wire/langsmith/agreement";
import { compareQuerySchema } from "@/lib/wire/langsmith/compare";
import { compositeQuerySchema, wireAggregation } from "@/lib/wire/langsmith/composites";
import { feedbackQuerySchema } from "@/lib/wire/langsmith/feedback";
import {
  configChangesSchema,
  configKeySchema,
  configQuerySchema,
  newConfigSchema,
} from "@/lib/wire/langsmith/feedback-configs";
import {
  deletedKeySchema,
  keyQuerySchema,
  keysQuerySchema,
  wireKeySchema,
} from "@/lib/wire/langsmith/feedback-keys";
import {
  linkFeedbackSchema,
  newTokensSchema,
  tokenQuerySchema,
} from "@/lib/wire/langsmith/feedback-tokens";
import { formulaAggregation, formulaQuerySchema } from "@/lib/wire/langsmith/formulas";
import { ownerSchema } from "@/lib/wire/langsmith/owner";
import { changesSchema, createSchema } from "@/lib/wire/langsmith/read-feedback";
import { seriesQuerySchema } from "@/lib/wire/langsmith/series";
import type { Operations } from "./operation";
import * as replies from "./replies";

// These are kept as the text that arrived, so no schema reads them.
const any = z.unknown().optional();
const said = { value: any, comment: any, correction: any };

export const FEEDBACK: Operations = {
  "GET /api/v1/feedback": {
    summary: "List feedback, composites included",
    params: feedbackQuerySchema,
    reply: z.array(replies.feedback),
  },
  "POST /api/v1/feedback": {
    summary: "Give feedback",
    body: createSchema.extend({
      ...said,
      error: z.boolean().optional(),
      extra: any,
      feedback_config: scaleSchema.optional(),
    }),
    reply: replies.feedback,
  },
  "GET /api/v1/feedback/{id}": { summary: "Read feedback", reply: replies.feedback },
  "PATCH /api/v1/feedback/{id}": {
    summary: "Update feedback",
    body: changesSchema.extend(said),
    reply: replies.feedback,
  },
  "DELETE /api/v1/feedback/{id}": { summary: "Delete feedback", reply: replies.withId },
  "GET /api/v1/feedback/keys": {
    summary: "List a project's feedback keys, and what uses them",
    params: keysQuerySchema,
    reply: z.array(wireKeySchema),
  },
  "DELETE /api/v1/feedback/keys": {
    summary: "Delete a key with all its feedback",
    params: keyQuerySchema,
    reply: deletedKeySchema,
  },
  "GET /api/v1/feedback/tokens": {
    summary: "List a run's presigned feedback URLs",
    params: tokenQuerySchema,
    reply: z.array(replies.token),
  },
  "POST /api/v1/feedback/tokens": {
    summary: "Make one presigned feedback URL, or a list of them",
    body: newTokensSchema,
    reply: z.union([replies.token, z.array(replies.token)]),
  },
  "GET /api/v1/feedback/tokens/{id}": {
    summary: "Give feedback by following a presigned URL",
    params: linkFeedbackSchema,
    reply: replies.withId,
  },
  "POST /api/v1/feedback/tokens/{id}": {
    summary: "Give feedback through a presigned URL",
    body: changesSchema.extend({ ...said, metadata: any }),
    reply: replies.withId,
  },
  "GET /api/v1/feedback-configs": {
    summary: "List feedback configs",
    params: configQuerySchema,
    reply: z.array(replies.config),
  },
  "POST /api/v1/feedback-configs": {
    summary: "Set a key's config",
    body: newConfigSchema,
    reply: replies.config,
  },
  "PATCH /api/v1/feedback-configs": {
    summary: "Update a key's config",
    body: configChangesSchema,
    reply: replies.config,
  },
  "DELETE /api/v1/feedback-configs": {
    summary: "Delete a key's config",
    params: configKeySchema,
    reply: configKeySchema,
  },
};

// The routes check a composite with its own schema, under these names.
const { name, level, passMark, errorScore } = compositeSchema.shape;
const { lowerIsBetter, ifMissing, ...part } = partSchema.shape;
const { weight, min, max } = part;
const formula = z.object({
  feedback_key: name,
  aggregation_type: formulaAggregation,
  formula_parts: z.array(
    z.object({
      part_type: z.literal("weighted_key").optional(),
      ...{ key: part.key.unwrap(), weight, min, max },
      lower_is_better: lowerIsBetter,
    }),
  ),
  pass_mark: passMark,
});
const composite = z.object({
  ...{ name, level },
  aggregation: wireAggregation,
  parts: z.array(z.object({ ...part, lower_is_better: lowerIsBetter, if_missing: ifMissing })),
  pass_mark: passMark,
  error_score: errorScore,
});
const takeOver = { take_over_key: z.boolean().optional() };
const inProject = ownerSchema.shape;
const stored = {
  ...replies.stored,
  session_id: uuidSchema.nullable(),
  dataset_id: uuidSchema.nullable(),
};
const storedFormula = formula.extend(stored);
const storedComposite = composite.extend({ ...stored, version: z.number() });

const figure = z.number().nullable();

export const COMPOSITES: Operations = {
  "GET /api/v1/composites": {
    summary: "List composites",
    params: compositeQuerySchema,
    reply: z.array(storedComposite),
  },
  "POST /api/v1/composites": {
    summary: "Create a composite",
    body: composite.extend({ ...inProject, ...takeOver }),
    reply: storedComposite,
  },
  "GET /api/v1/composites/{id}": { summary: "Read a composite", reply: storedComposite },
  "PUT /api/v1/composites/{id}": {
    summary: "Replace a composite",
    body: composite.extend(takeOver),
    reply: storedComposite,
  },
  "DELETE /api/v1/composites/{id}": { summary: "Delete a composite", reply: replies.withId },
  "GET /api/v1/feedback/formulas": {
    summary: "List the composites that LangSmith's formulas can express",
    params: formulaQuerySchema,
    reply: z.array(storedFormula),
  },
  "POST /api/v1/feedback/formulas": {
    summary: "Create a composite from a formula",
    body: formula.extend({ ...inProject, ...takeOver }),
    reply: storedFormula,
  },
  "GET /api/v1/feedback/formulas/{id}": {
    summary: "Read a composite as a formula",
    reply: storedFormula,
  },
  "PUT /api/v1/feedback/formulas/{id}": {
    summary: "Replace a composite's formula",
    body: formula.extend(takeOver),
    reply: storedFormula,
  },
  "DELETE /api/v1/feedback/formulas/{id}": { summary: "Delete a composite", reply: replies.withId },
  "POST /api/v1/charts/series": {
    summary: "Chart a score over time",
    body: seriesQuerySchema,
    reply: replies.series,
  },
  "POST /api/v1/charts/agreement": {
    summary: "Compare a score with a reference, and correct its mean",
    body: agreementQuerySchema,
    reply: z.object({
      count: z.number(),
      ...{ kappa: figure, pearson: figure, spearman: figure },
      estimate: z.object({ value: z.number(), low: z.number(), high: z.number() }).nullable(),
    }),
  },
  "POST /api/v1/charts/compare": {
    summary: "Compare a score between two groups: B minus A, with its 95% interval",
    body: compareQuerySchema,
    reply: z.object({
      a: z.object({ count: z.number(), avg: figure }),
      b: z.object({ count: z.number(), avg: figure }),
      ...{ difference: figure, low: figure, high: figure },
    }),
  },
  "POST /api/v1/charts/check": {
    summary: "Test a score as `steelyard check` does, once, without waiting",
    body: checkSchema,
    reply: reportSchema,
  },
  "POST /api/v1/charts/labels": {
    summary: "Chart the shares of a key's labels over time",
    body: seriesQuerySchema,
    reply: replies.labelSeries,
  },
};
