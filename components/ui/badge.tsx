import type { ComponentProps } from "react";
import { cn } from "./cn";

const TONES = {
  neutral: "bg-muted text-muted-foreground",
  accent: "border-accent/25 bg-accent-soft text-accent",
  danger: "border-danger/25 bg-danger-soft text-danger",
  warning: "border-warning/25 bg-warning-soft text-warning",
  success: "border-success/25 bg-success-soft text-success",
  info: "border-info/25 bg-info-soft text-info",
  violet: "border-violet/25 bg-violet-soft text-violet",
};
export type Tone = keyof typeof TONES;

export function Badge({
  tone = "neutral",
  className,
  ...props
}: ComponentProps<"span"> & { tone?: Tone }) {
  return (
    <span
      className={cn(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded-full border px-2 align-middle font-medium text-xs [&>svg]:size-3",
        TONES[tone],
        className,
      )}
      {...props}
    />
  );
}
