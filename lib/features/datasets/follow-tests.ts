import { dig } from "@/lib/base/json/dig";
import { parseJson } from "@/lib/base/json/parse-json";
import { db } from "@/lib/platform/db/client";
import type { Project } from "@/lib/query/projects/schema";

const TEST_RUNNERS: unknown[] = ["pytest", "vitest", "jest"];
const QUIET_MS = 60_000;

export const metadataAt = ({ extra }: Pick<Project, "extra">, key: string) =>
  dig(parseJson(extra ?? "null"), "metadata", key);

export const isTestRun = (experiment: Pick<Project, "extra">) =>
  TEST_RUNNERS.includes(metadataAt(experiment, "__ls_runner"));

/**
 * A test runner starts its experiment first, and writes each example as it reaches that test. So
 * the newest experiment takes on the versions that the API makes, until it names one or goes quiet.
 */
export async function followTests(datasetId: string, version: number): Promise<void> {
  const newest = await db().project.findFirst({
    where: { datasetId, deletedAt: null },
    orderBy: { createdAt: "desc" },
  });
  if (!newest || !isTestRun(newest) || metadataAt(newest, "dataset_version")) return;
  const since = new Date(Date.now() - QUIET_MS);
  const isBusy = () =>
    db().run.findFirst({
      where: {
        projectId: newest.id,
        OR: [{ receivedAt: { gt: since } }, { endTime: { gt: since } }],
      },
      select: { id: true },
    });
  if (newest.createdAt < since && !(await isBusy())) return;
  await db().project.updateMany({
    where: { id: newest.id, datasetVersion: { lt: version } },
    data: { datasetVersion: version },
  });
}
