import { diffArrays } from "diff";

export interface DiffLine {
  text: string;
  change: "kept" | "added" | "removed";
}

/** The work grows with the square of the edits, so texts with more count as wholly replaced. */
const MOST_EDITS = 2000;

const as = (change: DiffLine["change"], lines: string[]) => lines.map((text) => ({ text, change }));

/** The lines of both texts, with as many kept as can be. */
export function diffLines(before: string, after: string): DiffLine[] {
  const [old, fresh] = [before.split("\n"), after.split("\n")];
  return (
    diffArrays(old, fresh, { maxEditLength: MOST_EDITS })?.flatMap(({ added, removed, value }) =>
      as(added ? "added" : removed ? "removed" : "kept", value),
    ) ?? [...as("removed", old), ...as("added", fresh)]
  );
}

export type ShownLine = DiffLine | { text: string; change: "skipped" };

const CONTEXT = 3;

/** The changed lines and those near them, with a mark where others are left out. */
export function withContext(lines: DiffLine[]): ShownLine[] {
  const isShown = (at: number) =>
    lines
      .slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1)
      .some(({ change }) => change !== "kept");
  return lines.flatMap((line, at): ShownLine[] => {
    if (isShown(at)) return [line];
    return at === 0 || isShown(at - 1) ? [{ text: "…", change: "skipped" }] : [];
  });
}
