import { cn } from "@/components/ui/cn";
import { KeyName } from "@/components/ui/key-chip";
import type { PlotLine } from "./plot-model";
import { Swatch } from "./plot-tooltip";

export function PlotLegend({
  items,
  className,
}: {
  items: Omit<PlotLine, "points">[];
  className?: string;
}) {
  return (
    <p
      className={cn(
        "flex min-w-0 flex-wrap justify-end gap-x-3 text-muted-foreground text-xs",
        className,
      )}
    >
      {items.map(({ name, color, dashed }) => (
        <span key={name} className="inline-flex max-w-44 items-center gap-1.5">
          {dashed ? (
            <span
              className="w-3.5 shrink-0 border-t-[1.5px] border-dashed"
              style={{ borderColor: color }}
            />
          ) : (
            <Swatch color={color} />
          )}
          <KeyName name={name ?? ""} />
        </span>
      ))}
    </p>
  );
}
