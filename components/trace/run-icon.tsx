import { Box, Braces, FileText, Link2, Search, Sparkles, Waypoints, Wrench } from "lucide-react";
import { cn } from "@/components/ui/cn";

const OTHER = { Icon: Box, tint: "bg-muted text-muted-foreground", bar: "bg-muted-foreground" };

const LOOKS = new Map([
  ["chain", { Icon: Link2, tint: "bg-info-soft text-info", bar: "bg-chart-2" }],
  ["llm", { Icon: Sparkles, tint: "bg-violet-soft text-violet", bar: "bg-chart-5" }],
  ["tool", { Icon: Wrench, tint: "bg-warning-soft text-warning", bar: "bg-chart-3" }],
  ["retriever", { Icon: Search, tint: "bg-accent-soft text-accent", bar: "bg-chart-1" }],
  ["embedding", { ...OTHER, Icon: Waypoints }],
  ["prompt", { ...OTHER, Icon: FileText }],
  ["parser", { ...OTHER, Icon: Braces }],
]);

export const lookOf = (runType: string) => LOOKS.get(runType) ?? OTHER;

export function RunIcon({ runType, className }: { runType: string; className?: string }) {
  const { Icon, tint } = lookOf(runType);
  return (
    <span
      title={runType}
      className={cn(
        "flex size-5 shrink-0 items-center justify-center rounded *:size-3",
        tint,
        className,
      )}
    >
      <Icon />
    </span>
  );
}
