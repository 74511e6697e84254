import type { ShownLine } from "@/lib/base/diff-lines";
import { cn } from "./cn";

const LINES = {
  kept: { Tag: "div", sign: "", look: "" },
  skipped: { Tag: "div", sign: "", look: "text-muted-foreground" },
  added: { Tag: "ins", sign: "+", look: "bg-success-soft" },
  removed: { Tag: "del", sign: "−", look: "bg-danger-soft" },
} as const;

export function DiffView({ lines }: { lines: ShownLine[] }) {
  return (
    <div className="border-t bg-subtle py-2 font-mono text-xs/5">
      {[...lines.entries()].map(([place, { text, change }]) => {
        const { Tag, sign, look } = LINES[change];
        return (
          <Tag key={place} className={cn("flex min-h-5 gap-2 px-3 no-underline", look)}>
            <span aria-hidden className="w-2 shrink-0 select-none text-muted-foreground">
              {sign}
            </span>
            <span className="wrap-anywhere min-w-0 whitespace-pre-wrap">{text}</span>
          </Tag>
        );
      })}
    </div>
  );
}
