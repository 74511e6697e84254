import { distinct, groupBy } from "@/lib/base/collections";
import { db } from "@/lib/platform/db/client";
import { rows, sql, uuids } from "@/lib/platform/db/sql";
import { ensureProject } from "@/lib/query/projects/save";
import type { ProjectRef, Refusal, RunWrite } from "./batch";
import type { ResolvedWrite } from "./merge";
import { loadStates } from "./payloads";
import { refuseRun } from "./refusals";
import { WAS_DELETED } from "./write-runs";

const DEFAULT_PROJECT = { name: "default" };

const projectOf = ({ kind, project }: RunWrite) =>
  project ?? (kind === "post" ? DEFAULT_PROJECT : undefined);

const labelOf = (project: ProjectRef) =>
  "id" in project ? `id ${project.id}` : `name ${project.name}`;

/** The ids of the existing projects that the writes name. */
export async function findProjects(writes: RunWrite[]): Promise<Map<string, string>> {
  const projects = writes.flatMap((write) => projectOf(write) ?? []);
  if (projects.length === 0) return new Map();
  const names = distinct(projects.flatMap((project) => ("name" in project ? project.name : [])));
  const ids = distinct(projects.flatMap((project) => ("id" in project ? project.id : [])));
  const found = await rows<{ label: string; id: string }>(
    db(),
    sql`SELECT 'name ' || name AS label, project_id AS id FROM project_names WHERE name = ANY(${names}::text[])
        UNION ALL
        SELECT 'id ' || id, id FROM projects
        WHERE id = ANY(${uuids(ids)}) AND deleted_at IS NULL AND kind <> 'dataset'`,
  );
  return new Map(found.map(({ label, id }) => [label, id]));
}

/** The writes whose run or trace was deleted, alone or with its project. */
async function lateAmong(writes: RunWrite[]): Promise<RunWrite[]> {
  const idsOf = ({ id, fields }: RunWrite) => [id, fields.traceId ?? id];
  const found = await rows<{ id: string }>(
    db(),
    sql`SELECT r.id FROM runs r LEFT JOIN projects p ON p.id = r.project_id
        WHERE r.id = ANY(${uuids(writes.flatMap(idsOf))})
          AND coalesce(r.deleted_at, p.deleted_at) IS NOT NULL`,
  );
  const deleted = new Set(found.map((run) => run.id));
  return writes.filter((write) => idsOf(write).some((id) => deleted.has(id)));
}

/** Gives each write the id of its project, creating projects that are named for the first time. */
export async function resolveProjects(writes: RunWrite[], ids: Map<string, string>) {
  const idFor = (project: ProjectRef) => ids.get(labelOf(project));
  const unknownName = (write: RunWrite) => {
    const project = projectOf(write);
    return project && "name" in project && !idFor(project) ? project.name : undefined;
  };
  const late = new Set<RunWrite>();
  for (const [name, group] of groupBy(writes, unknownName)) {
    if (name === undefined) continue;
    // A project is made only for a run that will land in it.
    const deleted = new Set(await lateAmong(group));
    const stored = await loadStates(
      db(),
      group.map((write) => write.id),
    );
    if (group.some((write) => !deleted.has(write) && !stored.get(write.id)?.projectFixed)) {
      ids.set(labelOf({ name }), (await ensureProject({ name })).id);
    } else for (const write of deleted) late.add(write);
  }

  const resolved: ResolvedWrite[] = [];
  const refusals: Refusal[] = [];
  for (const write of writes) {
    const project = projectOf(write);
    const projectId = project && idFor(project);
    if (late.has(write)) refusals.push(refuseRun(write, WAS_DELETED));
    else if (project && "id" in project && !projectId) {
      refusals.push({ ...refuseRun(write, `There is no project ${project.id}.`), status: 422 });
    } else resolved.push({ ...write, projectId });
  }
  return { resolved, refusals };
}
