import { v7 as uuid } from "uuid";
import { z } from "zod";
import { db } from "@/lib/db/client";
import type { ModelConnection } from "@/lib/db/generated/client";
import { sql } from "@/lib/db/sql";
import { conflict, invalid, notFound } from "@/lib/errors";
import { findEvaluators } from "@/lib/evaluators/read";
import { outboundUrlSchema } from "@/lib/http/outbound";
import { toUuid } from "@/lib/ids";
import { LIMITS } from "@/lib/limits";
import { seal, unseal } from "@/lib/secrets/seal";
import { exactName, storable } from "@/lib/text";
import { type Connection, PROVIDERS, type Provider } from "./schema";

export const connectionSchema = z.object({
  name: exactName(LIMITS.nameLength, "Enter a name."),
  provider: z.enum(PROVIDERS),
  baseUrl: outboundUrlSchema.transform((url) => storable(url).replace(/\/+$/, "")),
  /** Left out, the stored key is kept. Empty, there is none. */
  apiKey: z
    .string()
    .trim()
    .regex(/^[ -~]{0,4000}$/, "A key has only plain letters, digits and punctuation.")
    .optional(),
});

export type Endpoint = Pick<Connection, "provider" | "baseUrl"> & { apiKey: string };

const toConnection = ({ id, name, provider, baseUrl, sealedKey }: ModelConnection): Connection => ({
  id,
  name,
  provider: provider as Provider,
  baseUrl,
  hasKey: sealedKey !== null,
});

async function getRecord(id: string): Promise<ModelConnection> {
  const known = toUuid(id);
  const record = known && (await db().modelConnection.findUnique({ where: { id: known } }));
  if (!record) throw notFound(`Connection ${id}`);
  return record;
}

export const listConnections = async () =>
  (await db().modelConnection.findMany({ orderBy: { id: "asc" } })).map(toConnection);

export const getConnection = async (id: string) => toConnection(await getRecord(id));

export async function openConnection(id: string): Promise<Endpoint> {
  const record = await getRecord(id);
  return { ...toConnection(record), apiKey: record.sealedKey ? unseal(record.sealedKey) : "" };
}

/** Edits the connection with `id`, or creates one. */
export async function saveConnection(
  { apiKey, ...fields }: z.output<typeof connectionSchema>,
  id?: string,
): Promise<Connection> {
  const former = id === undefined ? undefined : await getRecord(id);
  const moved = former?.baseUrl !== fields.baseUrl || former.provider !== fields.provider;
  if (apiKey === undefined && former?.sealedKey && moved) {
    throw invalid("apiKey", "Enter the key again, since it would go to a new address.");
  }
  // The address and its key are written together, so no overlap of edits can mismatch them.
  const sealedKey = (apiKey === undefined ? former?.sealedKey : apiKey && seal(apiKey)) || null;
  if (!sealedKey && fields.provider !== "compatible") throw invalid("apiKey", "Enter an API key.");
  const data = { ...fields, sealedKey };
  return toConnection(
    await (former
      ? db().modelConnection.update({ where: { id: former.id }, data })
      : db().modelConnection.create({ data: { id: uuid(), ...data } })),
  );
}

export async function deleteConnection(id: string): Promise<void> {
  const connection = await getRecord(id);
  const users = await findEvaluators(sql`e.method ->> 'connectionId' = ${connection.id}`);
  if (users.length > 0) {
    const names = users.map((user) => user.name).join(", ");
    throw conflict(`${connection.name} is used by ${names}. Change or delete those first.`);
  }
  await db().modelConnection.deleteMany({ where: { id: connection.id } });
}
