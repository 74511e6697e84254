import { z } from "zod";
import { isUserError, parse, UserError } from "@/lib/errors";
import {
  backfillSchema,
  countBackfill,
  readProgress,
  startBackfill,
} from "@/lib/evaluations/backfill";
import { getEvaluator } from "@/lib/evaluators/read";
import { createEvaluator, updateEvaluator } from "@/lib/evaluators/save";
import { definitionSchema, trialSchema } from "@/lib/evaluators/schema";
import { readActivity } from "@/lib/evaluators/summary";
import { tryEvaluator } from "@/lib/evaluators/trial";
import { readText } from "@/lib/http/body";
import { route } from "@/lib/http/route";
import { uuidSchema } from "@/lib/ids";
import { isRecord } from "@/lib/json/json-text";
import { readJson } from "@/lib/json/read";
import { connectionSchema, getConnection, saveConnection } from "@/lib/judge/connections";

const RENAMED = [
  ["projectId", "session_id"],
  ["from", "start_time"],
  ["to", "end_time"],
] as const;
const WIRE_NAMES = new Map<string, string>(RENAMED);
const OWN_NAMES = new Map<string, string>(RENAMED.map(([own, wire]) => [wire, own]));

export const wireName = (name: string) =>
  WIRE_NAMES.get(name) ?? name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const ownName = (name: string) =>
  OWN_NAMES.get(name) ?? name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());

/** No user's text is ever a member's name in these shapes. */
function toWire(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toWire);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, v]) => [wireName(name), toWire(v)]));
}

/** The body may be empty. Null asks for the default, except that it lifts the daily cap. */
export async function readFields(request: Request): Promise<Record<string, unknown>> {
  const body = parse(
    z.record(z.string(), z.unknown()),
    readJson((await readText(request)) || "{}").value,
  );
  return Object.fromEntries(
    Object.entries(body).map(([name, value]) => [
      ownName(name),
      name === "daily_cap" ? value : (value ?? undefined),
    ]),
  );
}

/** A route whose answer, and the fields that its errors name, are in the API's spelling. */
export const evaluatorRoute = (
  handle: (request: Request, id: string) => Promise<unknown>,
  role?: "admin",
) =>
  route<{ id?: string } | undefined>(async (request, params) => {
    try {
      return toWire(await handle(request, params?.id ?? ""));
    } catch (error) {
      if (!isUserError(error)) throw error;
      const named = Object.entries(error.fields).filter(([field]) => field !== "");
      const causes = named.map(([field, cause]) => `${wireName(field)}: ${cause}`);
      throw causes.length > 0 ? new UserError(error.status, causes.join("; ")) : error;
    }
  }, role);

const inProject = z.object({ projectId: uuidSchema });

export function postEvaluator(fields: unknown) {
  const { projectId, ...definition } = parse(inProject.and(definitionSchema), fields);
  return createEvaluator(projectId, definition);
}

export async function getEvaluatorWithActivity(id: string) {
  const evaluator = await getEvaluator(id);
  return { ...evaluator, ...(await readActivity(evaluator)) };
}

export const patchEvaluator = async (id: string, fields: object) =>
  updateEvaluator(id, parse(definitionSchema, { ...(await getEvaluator(id)), ...fields }));

export async function testEvaluator(fields: unknown) {
  const { projectId, ...draft } = parse(inProject.and(trialSchema), fields);
  return { results: await tryEvaluator(projectId, draft) };
}

export async function postBackfill(id: string, fields: unknown) {
  const schema = backfillSchema.extend({ dryRun: z.boolean().default(false) });
  const { dryRun, ...plan } = parse(schema, fields);
  if (dryRun) return { total: await countBackfill(id, plan) };
  await startBackfill(id, plan);
  return getBackfill(id);
}

export const getBackfill = async (id: string) => readProgress((await getEvaluator(id)).id);

export const patchConnection = async (id: string, fields: object) =>
  saveConnection(parse(connectionSchema, { ...(await getConnection(id)), ...fields }), id);
