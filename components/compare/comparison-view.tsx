import type { UseQueryResult } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";
import { Card } from "@/components/explain/card";
import { PartsTable } from "@/components/explain/parts-table";
import { cn } from "@/components/ui/cn";
import { ErrorState } from "@/components/ui/error-state";
import { Skeleton } from "@/components/ui/skeleton";
import { StaleNotice } from "@/components/ui/stale-notice";
import { FiguresTable } from "./figures-table";

/** The parts' shares of a difference, and the two sides' other figures. */
export function Breakdown(props: ComponentProps<typeof FiguresTable>) {
  const { found, links } = props;
  const { key: name, parts, keys, a, b, difference } = found;
  return (
    <div className="flex flex-wrap items-start gap-3 *:grow *:basis-104">
      {difference !== null && parts.length > 0 && (
        <Card title="Each part's share">
          <div className="-mx-2 overflow-x-auto *:min-w-md">
            <PartsTable
              {...{ parts, keys, sides: ["A", "B"] }}
              whole={{ name, before: a.avg, after: b.avg, change: difference }}
              linkOf={links.b.byTerm}
              firstLinkOf={links.a.byTerm}
            />
          </div>
        </Card>
      )}
      <Card title="Side by side" className="only:max-w-3xl">
        <div className="-mx-2 overflow-x-auto *:min-w-md">
          <FiguresTable {...props} />
        </div>
      </Card>
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Keeps the last answer in sight, dimmed, while the next one loads. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  const { data, error, isPlaceholderData: isStale } = query;
  if (data === undefined) {
    if (error)
      return <ErrorState error={error} onRetry={query.refetch} className="rounded-lg border" />;
    return <Skeleton className="h-72 rounded-lg" />;
  }
  return (
    <div
      aria-busy={isStale}
      className={cn(
        "flex flex-col gap-3 transition-opacity",
        isStale && "pointer-events-none opacity-50 delay-150",
      )}
    >
      <StaleNotice error={error} />
      {children(data)}
    </div>
  );
}
