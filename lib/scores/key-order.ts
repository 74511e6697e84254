import { db } from "@/lib/db/client";

/** A project's keys in the order that it first saw them, which later keys never change. */
export async function listKeysInOrder(projectId: string): Promise<string[]> {
  const keys = await db().scoreKey.findMany({ where: { projectId }, orderBy: { slot: "asc" } });
  return keys.map(({ key }) => key);
}
