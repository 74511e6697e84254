import { toUuid } from "@/lib/ids";
import type { Members } from "@/lib/json/read";

/** A run's id in an export. LangSmith's command-line tool calls it `run_id`. */
export const exportedIdOf = (members: Members) =>
  toUuid((members.get("id") ?? members.get("run_id"))?.slice(1, -1) ?? "");

/** Whether an object is a whole run, or a post or patch of one, and not a row of a table. */
export const isExportedRun = (members: Members) =>
  exportedIdOf(members) !== undefined &&
  (members.has("dotted_order") ||
    /^"(post|patch)"$/.test(members.get("operation") ?? "") ||
    (members.has("run_type") &&
      ["inputs", "trace_id", "parent_run_id"].some((name) => members.has(name))));

const KNOWN_NUMBERS = /_(tokens|cost|time|order|seconds|ms)$|^latency$/;

export const unknownNumbersIn = (members: Members) =>
  [...members].flatMap(([name, text]) =>
    /^-?\d/.test(text) && !KNOWN_NUMBERS.test(name) ? name : [],
  );
