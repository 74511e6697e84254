import { db } from "@/lib/db/client";
import { notFound } from "@/lib/errors";
import { getComposite } from "./read";
import { updateComposite } from "./save";
import type { Composite, CompositeDefinition } from "./schema";
import type { Version } from "./views";

/** Newest first. */
export async function listVersions(id: string): Promise<Version[]> {
  const versions = await db().compositeVersion.findMany({
    where: { compositeId: (await getComposite(id)).id },
    orderBy: { version: "desc" },
  });
  return versions.map(({ version, definition, createdAt }) => ({
    version,
    definition: definition as CompositeDefinition,
    createdAt: createdAt.toISOString(),
  }));
}

/** The present names of the project's composites, by the names that they had at a time. */
async function renamesSince(projectId: string, time: string): Promise<Map<string, string>> {
  const composites = await db().composite.findMany({
    where: { projectId, deletedAt: null },
    include: {
      versions: { where: { createdAt: { lte: time } }, orderBy: { version: "desc" }, take: 1 },
    },
  });
  return new Map(
    composites.flatMap(({ name, versions }) =>
      versions.map(({ definition }) => [(definition as CompositeDefinition).name, name] as const),
    ),
  );
}

/** Saves an old definition as the newest version. The name stays, since others refer to it. */
export async function restoreVersion(id: string, version: number): Promise<Composite> {
  const { name, projectId } = await getComposite(id);
  const old = (await listVersions(id)).find((candidate) => candidate.version === version);
  if (!old) throw notFound(`Version ${version} of ${name}`);
  const renames = await renamesSince(projectId, old.createdAt);
  const parts = old.definition.parts.map((part) => ({
    ...part,
    key: renames.get(part.key) ?? part.key,
  }));
  return updateComposite(id, { ...old.definition, name, parts });
}
