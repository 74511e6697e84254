import { v7 as uuid } from "uuid";
import type { z } from "zod";
import { notFound } from "@/lib/base/errors";
import { log } from "@/lib/base/log";
import { db } from "@/lib/platform/db/client";
import { instant, rows, sql } from "@/lib/platform/db/sql";
import type { KeyCaller, MemberCaller } from "./caller";
import { forgetRecent } from "./recent";
import type { KeyAccess } from "./roles";
import type { newKeySchema } from "./schema";
import { hashOf, newToken } from "./tokens";

export interface KeyView {
  id: string;
  name: string;
  ending: string;
  access: KeyAccess;
  projectName: string | null;
  createdBy: string | null;
  createdAt: string;
  lastUsedAt: string | null;
}

const PREFIX = "sy_";
const LIVE_KEYS = sql`api_keys k LEFT JOIN projects p ON p.id = k.project_id 
  WHERE p.deleted_at IS NULL AND k.revoked_at IS NULL`;

/** Returns the key itself, which is not stored and so cannot be shown again. */
export async function createKey(input: z.output<typeof newKeySchema>, by?: MemberCaller) {
  const { projectId } = input;
  const isGone =
    projectId &&
    !(await db().project.count({ where: { id: projectId, kind: "tracing", deletedAt: null } }));
  if (isGone) throw notFound(`Project ${projectId}`);
  const key = PREFIX + newToken();
  const id = uuid();
  await db().apiKey.create({
    data: { ...input, id, tokenHash: hashOf(key), ending: key.slice(-4), createdBy: by?.email },
  });
  return { id, key };
}

export async function revokeKey(id: string): Promise<void> {
  await db().apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date() } });
  forgetRecent();
}

export const isRevoked = async (key: string) =>
  key.startsWith(PREFIX) &&
  (await db().apiKey.count({ where: { tokenHash: hashOf(key), revokedAt: { not: null } } })) > 0;

export const listKeys = () =>
  rows<KeyView>(
    db(),
    sql`SELECT k.id, k.name, k.ending, k.access, p.name AS "projectName", k.created_by AS "createdBy",
          ${instant("k.created_at")} AS "createdAt", ${instant("k.last_used_at")} AS "lastUsedAt"
        FROM ${LIVE_KEYS} ORDER BY k.id DESC`,
  );

export async function callerWithKey(key: string): Promise<KeyCaller | undefined> {
  if (!key.startsWith(PREFIX)) return undefined;
  const [found] = await rows<Omit<KeyCaller, "kind"> & { id: string; justUsed: boolean | null }>(
    db(),
    sql`SELECT k.id, k.access, k.project_id AS "projectId",
          k.last_used_at > now() - interval '1 minute' AS "justUsed"
        FROM ${LIVE_KEYS} AND k.token_hash = ${hashOf(key)}`,
  );
  if (!found) return undefined;
  if (!found.justUsed) {
    // A full disk must not stop reading.
    await db()
      .apiKey.updateMany({ where: { id: found.id }, data: { lastUsedAt: new Date() } })
      .catch((error) => log.warn({ err: error }, "Could not record the use of an API key"));
  }
  return { kind: "key", access: found.access, projectId: found.projectId };
}
