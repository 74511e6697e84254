import { findProject } from "@/lib/query/projects/read";
import type { Project } from "@/lib/query/projects/schema";
import { getDataset } from "./read";

type Named = Pick<Project, "id" | "name">;

/** What the pages of an experiment, or of a dataset's definitions, say of where they belong. */
export interface Standing {
  dataset: Named;
  /** The project whose evaluators and composites the dataset uses. */
  lender: Named | null;
  /** The version that an experiment ran on. Null for the dataset itself. */
  version: number | null;
  latestVersion: number;
}

export async function standingOf(project: Project): Promise<Standing | null> {
  if (project.kind === "tracing") return null;
  const { id, name, borrowsFrom, version } = await getDataset(project.datasetId ?? project.id);
  const lender = borrowsFrom ? await findProject(borrowsFrom) : null;
  return {
    dataset: { id, name },
    lender: lender && { id: lender.id, name: lender.name },
    version: project.datasetVersion,
    latestVersion: version,
  };
}
