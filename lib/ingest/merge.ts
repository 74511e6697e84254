import { fromDate, type Instant } from "@/lib/time/instant";
import type { RunFields, RunWrite } from "./batch";

type FieldName = keyof RunFields;

/** Everything known about a run. */
export interface RunState {
  id: string;
  /** Null while the run is hidden. */
  projectId: string | null;
  /** A write named the project, so it can no longer change. */
  projectFixed: boolean;
  /** Stands in for a start time that never came. */
  receivedAt: Instant;
  fields: RunFields;
  /** The rank of the write that set each field. Ranks compare as text. */
  ranks: Partial<Record<FieldName, string>>;
}

export interface ResolvedWrite extends RunWrite {
  /** The project that the write names or, for a post that names none, the default one. */
  projectId?: string;
}

const POST = "0";
const PATCH = "1";

export const newState = (id: string): RunState => ({
  id,
  projectId: null,
  projectFixed: false,
  receivedAt: fromDate(new Date()),
  fields: {},
  ranks: {},
});

/**
 * A patch beats a post, and then the later end time wins. A patch with no times at all is an edit
 * and not a tracer's snapshot, so it ranks just above whatever it finds.
 */
function rankOf({ kind, fields }: RunWrite, held: string): string {
  if (kind === "post") return POST + (fields.endTime ?? "");
  if (fields.startTime || fields.endTime) return PATCH + (fields.endTime ?? "");
  return held.endsWith("+") ? held : `${held > PATCH ? held : PATCH}+`;
}

export const namesAnotherProject = (state: RunState, write: ResolvedWrite) =>
  state.projectFixed && write.project !== undefined && write.projectId !== state.projectId;

/** Each field is ranked by itself, so the result does not depend on the order of the writes. */
export function applyWrite(state: RunState, write: ResolvedWrite): void {
  if (write.projectId && !state.projectFixed) {
    state.projectId = write.projectId;
    state.projectFixed = write.project !== undefined;
  }
  for (const [name, value] of Object.entries(write.fields) as [FieldName, never][]) {
    const held = state.ranks[name] ?? "";
    const rank = rankOf(write, held);
    if (value === undefined || rank < held) continue;
    state.fields[name] = value;
    state.ranks[name] = rank;
  }
}
