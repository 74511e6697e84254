import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import type { ComponentProps } from "react";
import { cn } from "./cn";
import { Skeleton } from "./skeleton";

/** The border around a table. It scrolls, and the head sticks to it. */
export function TableFrame({ className, ...props }: ComponentProps<"div">) {
  return <div className={cn("relative overflow-auto rounded-lg border", className)} {...props} />;
}

export function Table({ className, ...props }: ComponentProps<"table">) {
  return <table className={cn("w-full border-separate border-spacing-0", className)} {...props} />;
}

interface Aligned {
  /** Aligns right. */
  numeric?: boolean;
}

export function Th({ numeric, className, ...props }: ComponentProps<"th"> & Aligned) {
  return (
    <th
      scope="col"
      className={cn(
        "sticky top-0 z-10 h-9 whitespace-nowrap border-b bg-subtle px-3 font-medium text-muted-foreground text-xs first:pl-4",
        numeric ? "text-right" : "text-left",
        className,
      )}
      {...props}
    />
  );
}

/** Heads the column of row menus, for screen readers only. */
export function ActionsTh({ className }: { className: string }) {
  return (
    <Th className={className}>
      <span className="sr-only">Actions</span>
    </Th>
  );
}

interface SortableThProps extends ComponentProps<"th">, Aligned {
  /** Missing while the table is sorted by another column. */
  order?: "asc" | "desc";
  onSort: () => void;
}

export function SortableTh({ order, onSort, children, ...props }: SortableThProps) {
  const Icon = order ? { asc: ArrowUp, desc: ArrowDown }[order] : ChevronsUpDown;
  return (
    <Th aria-sort={order && (order === "asc" ? "ascending" : "descending")} {...props}>
      <button
        type="button"
        onClick={onSort}
        className={cn(
          "group inline-flex h-6 max-w-full items-center gap-1 rounded align-middle hover:text-foreground",
          props.numeric && "flex-row-reverse",
          order && "text-foreground",
        )}
      >
        {children}
        <Icon
          className={cn(
            "size-3",
            !order && "opacity-0 group-hover:opacity-100 group-focus-visible:opacity-100",
          )}
        />
      </button>
    </Th>
  );
}

export function Tr({ className, ...props }: ComponentProps<"tr">) {
  return (
    <tr
      className={cn("transition-colors hover:bg-subtle last:*:border-b-0", className)}
      {...props}
    />
  );
}

export function Td({ numeric, className, ...props }: ComponentProps<"td"> & Aligned) {
  return (
    <td
      className={cn(
        "h-10 whitespace-nowrap border-b px-3 first:pl-4",
        numeric && "text-right tabular-nums",
        className,
      )}
      {...props}
    />
  );
}

const upTo = (length: number) => Array.from({ length }, (_, index) => index);

export function SkeletonRows({ rows = 4, columns }: { rows?: number; columns: number }) {
  return upTo(rows).map((row) => (
    <Tr key={row} aria-hidden className="hover:bg-transparent">
      {upTo(columns).map((column) => (
        <Td key={column}>
          <Skeleton className="h-3 w-3/4" />
        </Td>
      ))}
    </Tr>
  ));
}
