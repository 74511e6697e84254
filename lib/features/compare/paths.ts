import { printRange, type TimeRange } from "@/lib/base/time/range";
import { projectPath } from "@/lib/query/projects/paths";
import type { Better } from "./schema";

interface CompareLink {
  key?: string;
  range?: TimeRange;
  /** Holds for both groups. */
  filter?: string;
  /** The split whose values the pickers offer. */
  by?: string;
  a?: string;
  b?: string;
  better?: Better;
}

export function comparePath(projectId: string, { key, range, ...link }: CompareLink = {}): string {
  const params = { chart: key, range: range === "all" ? "" : range && printRange(range), ...link };
  const query = new URLSearchParams(
    Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
  return `${projectPath(projectId)}/compare${query.size > 0 ? `?${query}` : ""}`;
}
