import { db } from "@/lib/db/client";

export async function checkHealth() {
  await db().$executeRaw`SELECT 1`;
  return { status: "ok" };
}
