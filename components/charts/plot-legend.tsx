import type { PlotLine } from "./plot-model";
import { Swatch } from "./plot-tooltip";

export function PlotLegend({ items }: { items: Omit<PlotLine, "points">[] }) {
  return (
    <p className="flex min-w-0 flex-wrap justify-end gap-x-3 text-muted-foreground text-xs">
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
          <span className="truncate">{name}</span>
        </span>
      ))}
    </p>
  );
}
