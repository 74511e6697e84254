"use client";

import { Check, Minus } from "lucide-react";
import { Checkbox as Radix } from "radix-ui";
import { cn } from "./cn";

export function Checkbox({ className, ...props }: Radix.CheckboxProps) {
  return (
    <Radix.Root
      className={cn(
        "relative flex size-4 shrink-0 items-center justify-center rounded border border-accent bg-accent text-accent-foreground after:absolute after:-inset-1.5 disabled:opacity-50 data-[state=unchecked]:border-muted-foreground/60 data-[state=unchecked]:bg-surface",
        className,
      )}
      {...props}
    >
      <Radix.Indicator className="*:size-3 *:stroke-3">
        {props.checked === "indeterminate" ? <Minus /> : <Check />}
      </Radix.Indicator>
    </Radix.Root>
  );
}
