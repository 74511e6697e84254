import { v7 as uuid } from "uuid";
import { z } from "zod";
import { type Base, refuseIfChanged } from "@/lib/base/edits";
import { conflict, invalid, notFound } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { seal, unseal } from "@/lib/base/secrets/seal";
import { storable, typedName } from "@/lib/base/text";
import { endRest } from "@/lib/features/evaluators/queue/rest";
import { findEvaluators } from "@/lib/features/evaluators/read";
import { type Db, db, transaction } from "@/lib/platform/db/client";
import type { ModelConnection } from "@/lib/platform/db/generated/client";
import { sql } from "@/lib/platform/db/sql";
import { outboundUrlSchema } from "@/lib/platform/http/outbound";
import { PRESETS, PROVIDERS, type Provider } from "./providers";
import type { Adaptation, Connection, Endpoint } from "./schema";

const EXTRA_LENGTH = 10_000;
const OWN_FIELDS = ["model", "messages", "system", "stream"];

const extraBodySchema = z
  .record(z.string(), z.unknown(), { error: 'Enter a JSON object, such as {"top_p": 0.9}.' })
  .refine((extra) => JSON.stringify(extra).length <= EXTRA_LENGTH, "Use at most 10,000 characters.")
  .refine(
    (extra) => !OWN_FIELDS.some((name) => name in extra),
    `Leave out ${OWN_FIELDS.join(", ")}, which the judge sets.`,
  );

export const connectionSchema = z.object({
  name: typedName(LIMITS.nameLength, "Enter a name."),
  provider: z.enum(PROVIDERS),
  baseUrl: outboundUrlSchema.transform((url) => storable(url).replace(/\/+$/, "")),
  /** Left out, the stored key is kept. Empty, there is none. */
  apiKey: z
    .string()
    .trim()
    .regex(/^[ -~]{0,4000}$/, "A key has only plain letters, digits and punctuation.")
    .optional(),
  extraBody: extraBodySchema.optional(),
});

const toConnection = (record: ModelConnection): Connection => ({
  id: record.id,
  name: record.name,
  provider: record.provider as Provider,
  baseUrl: record.baseUrl,
  hasKey: record.sealedKey !== null,
  extraBody: JSON.parse(record.extraBody),
  adaptations: Object.entries(record.adaptations as object).map(([model, changes]) => ({
    model,
    changes,
  })),
});

const judgesOn = (id: string) => findEvaluators(sql`e.method ->> 'connectionId' = ${id}`);

async function getRecord(id: string, client: Db = db()): Promise<ModelConnection> {
  const known = toUuid(id);
  const record = known && (await client.modelConnection.findUnique({ where: { id: known } }));
  if (!record) throw notFound(`Connection ${id}`);
  return record;
}

export const listConnections = async (client: Db = db()) =>
  (await client.modelConnection.findMany({ orderBy: { id: "asc" } })).map(toConnection);

export const getConnection = async (id: string) => toConnection(await getRecord(id));

export async function openConnection(id: string): Promise<Endpoint> {
  const record = await getRecord(id);
  return { ...toConnection(record), apiKey: record.sealedKey ? unseal(record.sealedKey) : "" };
}

export async function rememberAdaptation(
  { id, baseUrl }: Endpoint,
  { model, changes }: Adaptation,
) {
  await db().$executeRaw`
    UPDATE model_connections
    SET adaptations = adaptations || ${JSON.stringify({ [model]: changes })}::text::jsonb
    WHERE id = ${id}::uuid AND base_url = ${baseUrl}`;
}

type Fields = z.output<typeof connectionSchema>;

function toRecord({ apiKey, extraBody = {}, ...fields }: Fields, former?: ModelConnection) {
  const moved = former?.baseUrl !== fields.baseUrl || former.provider !== fields.provider;
  if (apiKey === undefined && former?.sealedKey && moved) {
    throw invalid("apiKey", "Enter the key again, since it would go to a new address.");
  }
  // The address and its key are written together, so no overlap of edits can mismatch them.
  const sealedKey = (apiKey === undefined ? former?.sealedKey : apiKey && seal(apiKey)) || null;
  if (!sealedKey && moved && PRESETS[fields.provider].needsKey) {
    throw invalid("apiKey", "Enter an API key.");
  }
  return { ...fields, sealedKey, extraBody: JSON.stringify(extraBody), adaptations: {} };
}

/** Edits the connection with `id`, or creates one. After an edit, its judges start afresh. */
export async function saveConnection(
  fields: Fields,
  id?: string,
  base?: Base,
): Promise<Connection> {
  if (id === undefined) {
    const data = { id: uuid(), ...toRecord(fields) };
    return toConnection(await db().modelConnection.create({ data }));
  }
  const saved = await transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM model_connections WHERE id = ${toUuid(id) ?? null}::uuid FOR UPDATE`;
    const former = await getRecord(id, tx);
    const { adaptations: _, ...current } = toConnection(former);
    refuseIfChanged(base, current);
    return tx.modelConnection.update({ where: { id: former.id }, data: toRecord(fields, former) });
  });
  for (const judge of await judgesOn(saved.id)) await endRest(judge.id);
  return toConnection(saved);
}

export async function deleteConnection(id: string): Promise<void> {
  const connection = await getRecord(id);
  const users = await judgesOn(connection.id);
  if (users.length > 0) {
    const names = users.map((user) => user.name).join(", ");
    throw conflict(`${connection.name} is used by ${names}. Change or delete those first.`);
  }
  await db().modelConnection.deleteMany({ where: { id: connection.id } });
}
