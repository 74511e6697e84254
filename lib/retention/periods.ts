import { db } from "@/lib/db/client";
import { getProject } from "@/lib/projects/read";
import type { Periods } from "./schema";

/** Null where the project keeps everything. */
export const readPeriods = (projectId: string): Promise<Periods | null> =>
  db().retentionPeriods.findUnique({
    where: { projectId },
    select: { baseDays: true, extendedDays: true },
  });

export async function savePeriods(projectId: string, periods: Periods | null): Promise<void> {
  await getProject(projectId);
  const where = { projectId };
  if (!periods) await db().retentionPeriods.deleteMany({ where });
  else
    await db().retentionPeriods.upsert({
      where,
      create: { projectId, ...periods },
      update: { ...periods, sweptAt: null },
    });
}
