import Link from "next/link";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

interface LinkTableProps {
  label: string;
  /** The first column takes the room that the others leave. */
  columns: string[];
  children: ReactNode;
}

/** A compact table whose rows open the runs behind them. */
export function LinkTable({ label, columns, children }: LinkTableProps) {
  return (
    <table aria-label={label} className="w-full tabular-nums">
      <thead>
        <tr className="border-b">
          {columns.map((column) => (
            <th
              key={column}
              scope="col"
              className="h-7 whitespace-nowrap px-2 text-right font-medium text-muted-foreground text-xs first:w-full first:text-left"
            >
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody className="divide-y">{children}</tbody>
    </table>
  );
}

interface LinkRowProps {
  /** Missing where the row has no runs. */
  href?: string;
  name: ReactNode;
  /** The other cells. */
  children: ReactNode;
}

export function LinkRow({ href, name, children }: LinkRowProps) {
  const layout = "flex min-w-0 items-center gap-2 whitespace-nowrap";
  return (
    <tr
      className={cn(
        "relative [&>td]:whitespace-nowrap [&>td]:px-2 [&>td]:text-right",
        href && "hover:bg-subtle",
      )}
    >
      <th scope="row" className="h-8.5 max-w-0 px-2 text-left font-normal normal-nums">
        {href ? (
          <Link
            href={href}
            prefetch={false}
            className={cn(layout, "rounded-sm after:absolute after:inset-0")}
          >
            {name}
          </Link>
        ) : (
          <span className={layout}>{name}</span>
        )}
      </th>
      {children}
    </tr>
  );
}
