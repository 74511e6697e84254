import { distinct } from "@/lib/collections";
import type { Db } from "@/lib/db/client";
import { rows, sql, uuids } from "@/lib/db/sql";
import { eraseRuns } from "@/lib/runs/erase";
import { insertOrLock, placeholder } from "@/lib/runs/lock";
import { updateRuns } from "@/lib/runs/update";
import type { Refusal } from "./batch";
import { LINK_COLUMNS, linkTraces } from "./link-traces";
import {
  applyWrite,
  namesAnotherProject,
  newState,
  type ResolvedWrite,
  type RunState,
} from "./merge";
import { loadStates, savePayloads } from "./payloads";
import { refuseRun } from "./refusals";
import { relinkTraces } from "./relink";
import { OWN_COLUMNS, toRunRow } from "./run-row";

export interface WrittenRuns {
  refusals: Refusal[];
  deleted: Set<string>;
  /** Runs that just got their project, and may hold feedback that came before them. */
  placed: string[];
}

export const WAS_DELETED = "The run was deleted, and stays deleted when more of it arrives.";
const OTHER_PROJECT = "This run id already belongs to another project.";
const OTHER_TRACE = "A span of another trace took this id at the same moment. Send it again.";

function mergeWrites(writes: ResolvedWrite[], stored: Map<string, RunState>) {
  const states = new Map<string, RunState>();
  const refusals: Refusal[] = [];
  for (const write of writes) {
    const state = states.get(write.id) ?? stored.get(write.id) ?? newState(write.id);
    const { traceId = write.fields.traceId } = state.fields;
    if (write.ownTrace && traceId !== write.fields.traceId) {
      refusals.push(refuseRun(write, OTHER_TRACE));
      continue;
    }
    if (namesAnotherProject(state, write)) {
      refusals.push(refuseRun(write, OTHER_PROJECT));
      continue;
    }
    applyWrite(state, write);
    states.set(write.id, state);
  }
  return { states: [...states.values()], refusals };
}

async function deletedAmong(tx: Db, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const deleted = await rows<{ id: string }>(
    tx,
    sql`SELECT id FROM runs WHERE id = ANY(${uuids(ids)}) AND deleted_at IS NOT NULL`,
  );
  return new Set(deleted.map((run) => run.id));
}

/** Locking these at the start, and not once the runs are held, keeps writers from deadlocking. */
async function unstatedTraces(tx: Db, writes: ResolvedWrite[]): Promise<string[]> {
  const bare = writes.filter(
    ({ kind, fields }) => !fields.traceId && (kind === "patch" || fields.parentId),
  );
  if (bare.length === 0) return [];
  const ids = bare.map(({ id, fields }) => fields.parentId ?? id);
  const known = await rows<{ id: string }>(
    tx,
    sql`SELECT trace_id AS id FROM runs WHERE id = ANY(${uuids(ids)})`,
  );
  return known.map((trace) => trace.id);
}

/**
 * Applies the writes, and locks their runs, their traces and `alsoLock` until the commit.
 * Most runs are new, so all are first inserted as if they were. Only the rest are read and merged.
 */
export async function writeRuns(
  tx: Db,
  writes: ResolvedWrite[],
  alsoLock: string[],
): Promise<WrittenRuns> {
  const drafts = linkTraces(mergeWrites(writes, new Map()).states.map(toRunRow)).map(
    ([row, links]) => ({ ...row, ...links }),
  );
  const writtenIds = new Set(drafts.map((draft) => draft.id));
  const runsAndTraces = distinct(drafts.flatMap((draft) => [draft.id, draft.trace_id]));
  const lockedIds = distinct([
    ...runsAndTraces,
    ...alsoLock,
    ...(await unstatedTraces(tx, writes)),
  ]);
  const inserted = await insertOrLock(tx, { id: "uuid", ...OWN_COLUMNS, ...LINK_COLUMNS }, [
    ...drafts,
    ...lockedIds.filter((id) => !writtenIds.has(id)).map(placeholder),
  ]);
  const existed = (id: string) => !inserted.has(id);

  const deleted = await deletedAmong(tx, lockedIds.filter(existed));
  const stored = await loadStates(tx, [...writtenIds].filter(existed));
  // A run that is already in a project outlives a root that was deleted from another.
  const lateArrivals = drafts
    .filter(
      ({ id, trace_id }) => deleted.has(trace_id) && !deleted.has(id) && !stored.get(id)?.projectId,
    )
    .map((draft) => draft.id);
  await eraseRuns(tx, lateArrivals);
  for (const id of lateArrivals) deleted.add(id);

  const formerProjects = new Map([...stored].map(([id, state]) => [id, state.projectId]));
  const { states, refusals } = mergeWrites(
    writes.filter((write) => !deleted.has(write.id)),
    stored,
  );
  const merged = states.filter((state) => existed(state.id));
  await updateRuns(tx, { ...OWN_COLUMNS, trace_id: "uuid" }, merged.map(toRunRow));
  await savePayloads(tx, states);
  const touchesStored = (draft: (typeof drafts)[number]) =>
    existed(draft.id) || existed(draft.trace_id);
  await relinkTraces(
    tx,
    drafts.filter(touchesStored).flatMap((draft) => [draft.id, draft.trace_id]),
  );

  const late = writes.filter((write) => deleted.has(write.id));
  return {
    refusals: [...refusals, ...late.map((write) => refuseRun(write, WAS_DELETED))],
    deleted,
    placed: merged
      .filter((state) => state.projectId !== formerProjects.get(state.id))
      .map((state) => state.id),
  };
}
