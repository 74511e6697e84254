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
import { type Comparison, SIDES, type Side, type SideName } from "@/lib/features/compare/schema";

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
  const size = format(Math.abs(gap));
  return size === format(0) || size.startsWith("<") ? size : `${gap < 0 ? "−" : "+"}${size}`;
}

/** Those that either side has. */
function figuresOf(found: Comparison): Figure[] {
  const link = ({ scored }: GroupLinks) => scored;
  const name = (
    <KeyLabel name={found.key} composite={!!found.compositeId} className="font-semibold" />
  );
  const ofScore: Figure[] = [
    { field: "avg", name, format: formatScore, link },
    { field: "count", name: "Scores", format: formatCount, link },
  ];
  const all = found.key ? [...ofScore, ...TRAFFIC] : TRAFFIC.slice(1);
  return all.filter(({ field }) => (found.a[field] ?? found.b[field]) !== null);
}

function cellOf({ field, format, link }: Figure, side: Side, links: GroupLinks) {
  if (side[field] === null) return <span className="text-muted-foreground">{MISSING}</span>;
  return (
    <Link href={link(links)} prefetch={false} className={linkStyle}>
      {format(side[field])}
    </Link>
  );
}

const summaryName = ({ key }: Extra) => (
  <>
    <KeyLabel name={key} /> <span className="text-muted-foreground text-xs">Summary</span>
  </>
);

interface FiguresProps<Links> {
  found: Comparison;
  links: Links;
  extras?: Extra[];
}

export function FiguresTable({
  found,
  links,
  extras = [],
}: FiguresProps<Record<SideName, GroupLinks>>) {
  const row = (key: string, name: ReactNode, cells: ReactNode[], gap: string) => (
    <LinkRow key={key} name={name}>
      <td className="sm:min-w-20">{cells[0]}</td>
      <td className="sm:min-w-20">{cells[1]}</td>
      <td className="text-muted-foreground sm:min-w-20">{gap}</td>
    </LinkRow>
  );
  return (
    <LinkTable label="Figures" columns={["Figure", "A", "B", "B − A"]}>
      {figuresOf(found).map((figure) => {
        const { field, name, format } = figure;
        const cells = SIDES.map((side) => cellOf(figure, found[side], links[side]));
        return row(field, name, cells, gapOf(found.a[field], found.b[field], format));
      })}
      {extras.map((extra) => {
        const { key, a, b } = extra;
        return row(
          `summary ${key}`,
          summaryName(extra),
          [a, b].map(formatScore),
          gapOf(a, b, formatScore),
        );
      })}
    </LinkTable>
  );
}

/** B's figures, where there is no A. */
export function FiguresStrip({ found, links, extras = [] }: FiguresProps<GroupLinks>) {
  const item = (key: string, name: ReactNode, value: ReactNode) => (
    <div key={key} className="min-w-0">
      <dt className="text-muted-foreground text-xs">{name}</dt>
      <dd className="font-semibold text-base tabular-nums">{value}</dd>
    </div>
  );
  return (
    <dl
      aria-label="Figures"
      className="flex flex-wrap gap-x-10 gap-y-2 rounded-lg border bg-surface px-4 py-3"
    >
      {figuresOf(found).map((figure) =>
        item(figure.field, figure.name, cellOf(figure, found.b, links)),
      )}
      {extras.map((extra) =>
        item(`summary ${extra.key}`, summaryName(extra), formatScore(extra.b)),
      )}
    </dl>
  );
}
