import Link from "next/link";
import { formatPercent, formatScore } from "@/components/format/numbers";
import { cn } from "@/components/ui/cn";
import { KeyLabel } from "@/components/ui/key-chip";
import type { Term, TermChange } from "@/lib/features/composites/explain/terms";
import { linkStyle } from "./card";
import { DeltaBar, formatAmong } from "./delta";
import { LinkRow, LinkTable } from "./link-table";
import { TermLabel } from "./term-label";

interface PartsTableProps {
  /** What the two groups are called. */
  sides: [string, string];
  parts: TermChange[];
  /** The composite itself. */
  whole: Omit<TermChange, "id">;
  /** The feedback keys that it rests on. */
  keys: string[];
  /** A row opens the runs of the second group. */
  linkOf: (term: Term) => string;
  firstLinkOf?: (term: Term) => string;
}

/** Each part's share of a difference, the largest first. */
export function PartsTable({ sides, parts, whole, keys, linkOf, firstLinkOf }: PartsTableProps) {
  const largest = Math.max(...parts.map(({ change }) => Math.abs(change)));
  const rows = parts.toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change));
  return (
    <LinkTable label="Change by part" columns={["Part", ...sides, "Effect on the mean"]}>
      {rows.map(({ before, after, change, ...term }) => {
        // Gates and failures show how often they came.
        const format = term.part ? formatScore : formatPercent;
        return (
          <LinkRow key={term.id} href={linkOf(term)} name={<TermLabel term={term} keys={keys} />}>
            <td className="text-muted-foreground">
              {firstLinkOf ? (
                <Link
                  href={firstLinkOf(term)}
                  prefetch={false}
                  className={cn(linkStyle, "relative z-10")}
                >
                  {format(before)}
                </Link>
              ) : (
                format(before)
              )}
            </td>
            <td>{format(after)}</td>
            <td>
              <span className="flex items-center justify-end gap-2 font-medium">
                <DeltaBar value={change} largest={largest} />
                <span className={largest < 0.01 ? "min-w-16" : "min-w-12"}>
                  {formatAmong(change, largest)}
                </span>
              </span>
            </td>
          </LinkRow>
        );
      })}
      <LinkRow name={<KeyLabel name={whole.name} composite className="font-semibold" />}>
        <td className="text-muted-foreground">{formatScore(whole.before)}</td>
        <td>{formatScore(whole.after)}</td>
        <td className="font-semibold">{formatAmong(whole.change, largest)}</td>
      </LinkRow>
    </LinkTable>
  );
}
