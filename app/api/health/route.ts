import { db } from "@/lib/db/client";
import { route } from "@/lib/http/route";

export const GET = route(async () => {
  await db().$executeRaw`SELECT 1`;
  return { status: "ok" };
});
