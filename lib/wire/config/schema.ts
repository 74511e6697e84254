// A file's fields are the features' own, but for names in place of ids.
import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { typedName } from "@/lib/base/text";
import { ruleSchema as alertRuleSchema } from "@/lib/features/alerts/rule";
import { CHARTS_PER_DASHBOARD, chartSchema } from "@/lib/features/dashboards/schema";
import { judgeSchema } from "@/lib/features/evaluators/judge/schema";
import { codeSchema, ruleSchema } from "@/lib/features/evaluators/schema";
import { settingsSchema } from "@/lib/features/review/schema";
import { viewSchema } from "@/lib/features/saved-views/schema";
import { compositeSchema } from "@/lib/query/scores/composite";
import type { Kind } from "./report";

const nameOf = (what: string) => typedName(LIMITS.nameLength, `Enter ${what}.`);
const name = nameOf("a name");
const paused = z.boolean().default(false);

const { name: key, level, parts, passMark, errorScore } = compositeSchema.shape;
const { type: asJudge, connectionId: _, examples: __, prompt, ...judge } = judgeSchema.shape;
const { type: asCode, ...code } = codeSchema.shape;
const { title, projectId: ___, ...chart } = chartSchema.shape;
const evaluator = { paused, ...ruleSchema.shape };

const ITEMS = {
  composites: z.object({
    name: key,
    level,
    aggregation: z.enum(["average", "sum", "min", "max"]),
    passMark,
    errorScore,
    parts,
    takeOverKey: z.boolean().optional().describe("Take the name although it has feedback."),
  }),
  evaluators: z.discriminatedUnion("type", [
    z.object({ name, type: asCode, ...evaluator, ...code }),
    z.object({
      name,
      type: asJudge,
      ...evaluator,
      connection: nameOf("a connection").describe("The name of a model connection."),
      ...judge,
      prompt,
    }),
  ]),
  queues: settingsSchema,
  alerts: z.object({
    name,
    paused,
    ...alertRuleSchema.shape,
    minRuns: alertRuleSchema.shape.minRuns.default(1),
    destination: nameOf("a destination").describe("The name of an alert destination."),
  }),
  views: z.object({ name, ...viewSchema.shape }),
  dashboards: z.object({
    name,
    charts: z
      .array(z.object({ title, ...chart }))
      .min(1, "Add at least one chart.")
      .max(CHARTS_PER_DASHBOARD, `Use at most ${CHARTS_PER_DASHBOARD} charts.`),
  }),
};

export type Items = { [K in Kind]: z.output<(typeof ITEMS)[K]> };

export const itemSchemas: { [K in Kind]: z.ZodType<Items[K]> } = ITEMS;

export const VERSION = 1;

export const configSchema = z
  .object({
    version: z.literal(VERSION).optional(),
    ...Object.fromEntries(
      Object.entries(ITEMS).map(([kind, item]) => [kind, z.array(item).default([])]),
    ),
  })
  .meta({ title: "Steelyard project config" });
