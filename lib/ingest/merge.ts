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
  /** Only patches have arrived so far. */
  unposted: boolean;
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
const EDITED = "+";

export const newState = (id: string): RunState => ({
  id,
  projectId: null,
  projectFixed: false,
  unposted: true,
  receivedAt: fromDate(new Date()),
  fields: {},
  ranks: {},
});

/** What people change on a run after it has finished. */
const LABELS = new Set<FieldName>(["name", "tags", "extra"]);

/**
 * A rank is the kind of write followed by its end time, so a patch beats a post, and then the later
 * end wins. A patch with no times at all is no tracer's snapshot, so its labels are an edit: a
 * trailing mark puts them just above what they find, where a retry cannot undo them.
 */
function rankOf({ kind, fields }: RunWrite, field: FieldName, held: string): string {
  const isEdit = kind === "patch" && LABELS.has(field) && !fields.startTime && !fields.endTime;
  if (!isEdit) return (kind === "post" ? POST : PATCH) + (fields.endTime ?? "");
  return held.endsWith(EDITED) ? held : (held > PATCH ? held : PATCH) + EDITED;
}

export const namesAnotherProject = (state: RunState, write: ResolvedWrite) =>
  state.projectFixed && write.project !== undefined && write.projectId !== state.projectId;

/** Each field is ranked by itself, so the result does not depend on the order of the writes. */
export function applyWrite(state: RunState, write: ResolvedWrite): void {
  if (write.kind === "post") state.unposted = false;
  if (write.projectId && !state.projectFixed) {
    state.projectId = write.projectId;
    state.projectFixed = write.project !== undefined;
  }
  for (const [name, value] of Object.entries(write.fields) as [FieldName, never][]) {
    const held = state.ranks[name] ?? "";
    const rank = rankOf(write, name, held);
    if (value === undefined || rank < held) continue;
    state.fields[name] = value;
    state.ranks[name] = rank;
  }
}
