import { Badge } from "@/components/ui/badge";
import type { SideName } from "@/lib/features/compare/schema";

export const SideMark = ({ side }: { side: SideName }) => (
  <Badge tone={side === "a" ? "neutral" : "accent"} className="w-5 justify-center rounded-md px-0">
    {side.toUpperCase()}
  </Badge>
);
