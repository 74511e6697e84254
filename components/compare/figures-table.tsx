import Link from "next/link";
import type { ReactNode } from "react";
import { linkStyle } from "@/components/explain/card";
import { LinkRow, LinkTable } from "@/components/explain/link-table";
import {
  formatCost,
  formatCount,
  formatDuration,
  formatPercent,
  formatScore,
  MISSING,
} from "@/components/format/numbers";
import { KeyLabel } from "@/components/ui/key-chip";
import type { Metric } from "@/lib/features/charts/metric";
import type { GroupLinks } from "@/lib/features/compare/links";
import type { Comparison, Side, SideName } from "@/lib/features/compare/schema";

type Format = (value: number | null) => string;

/** A figure that each side has, with no runs behind it. */
export type Extra = { key: string } & Record<SideName, number | null>;

interface Figure {
  field: keyof Side;
  name: ReactNode;
  format: Format;
  link: (links: GroupLinks) => string;
}

const of = (metric: Metric) => (links: GroupLinks) => links.metric(metric);
const formatWhole: Format = (value) => formatCount(value && Math.round(value));

const TRAFFIC: Figure[] = [
  { field: "coverage", name: "Coverage", format: formatPercent, link: (links) => links.coverage },
  { field: "traces", name: "Traces", format: formatCount, link: of({ kind: "count" }) },
  { field: "errorRate", name: "Errors", format: formatPercent, link: of({ kind: "errorRate" }) },
  {
    field: "latencyP50",
    name: "Latency, median",
    format: formatDuration,
    link: of({ kind: "latency", stat: "p50" }),
  },
  {
    field: "latencyP95",
    name: "Latency, p95",
    format: formatDuration,
    link: of({ kind: "latency", stat: "p95" }),
  },
  {
    field: "cost",
    name: "Cost per trace",
    format: formatCost,
    link: of({ kind: "cost", stat: "mean" }),
  },
  {
    field: "tokens",
    name: "Tokens per trace",
    format: formatWhole,
    link: of({ kind: "tokens", part: "total" }),
  },
];

function gapOf(a: number | null, b: number | null, format: Format): string {
  if (a === null || b === null) return MISSING;
  const gap = Math.abs(b - a) < 1e-12 ? 0 : b - a;
  return `${gap < 0 ? "−" : gap > 0 ? "+" : ""}${format(Math.abs(gap))}`;
}

interface FiguresTableProps {
  found: Comparison;
  /** Without A's, B is shown alone. */
  links: { a?: GroupLinks; b: GroupLinks };
  extras?: Extra[];
}

export function FiguresTable({ found, links, extras = [] }: FiguresTableProps) {
  const link = ({ scored }: GroupLinks) => scored;
  const name = (
    <KeyLabel name={found.key} composite={!!found.compositeId} className="font-semibold" />
  );
  const ofScore: Figure[] = [
    { field: "avg", name, format: formatScore, link },
    { field: "count", name: "Scores", format: formatCount, link },
  ];
  const figures = found.key ? [...ofScore, ...TRAFFIC] : TRAFFIC.slice(1);
  const sides: SideName[] = links.a ? ["a", "b"] : ["b"];
  const gapCell = (text: string) =>
    links.a && <td className="min-w-20 text-muted-foreground">{text}</td>;
  return (
    <LinkTable
      label="Figures"
      columns={links.a ? ["Figure", "A", "B", "B − A"] : ["Figure", "Value"]}
    >
      {figures.map(({ field, name, format, link }) => (
        <LinkRow key={field} name={name}>
          {sides.map((side) => (
            <td key={side} className="min-w-20">
              {found[side][field] === null ? (
                <span className="text-muted-foreground">{MISSING}</span>
              ) : (
                <Link href={link(links[side] ?? links.b)} prefetch={false} className={linkStyle}>
                  {format(found[side][field])}
                </Link>
              )}
            </td>
          ))}
          {gapCell(gapOf(found.a[field], found.b[field], format))}
        </LinkRow>
      ))}
      {extras.map((extra) => (
        <LinkRow
          key={`summary ${extra.key}`}
          name={
            <>
              <KeyLabel name={extra.key} />{" "}
              <span className="text-muted-foreground text-xs">Summary</span>
            </>
          }
        >
          {sides.map((side) => (
            <td key={side}>{formatScore(extra[side])}</td>
          ))}
          {gapCell(gapOf(extra.a, extra.b, formatScore))}
        </LinkRow>
      ))}
    </LinkTable>
  );
}
