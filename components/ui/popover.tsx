"use client";

import { Popover as Radix } from "radix-ui";
import { cn } from "./cn";
import { floatingStyle } from "./styles";

export const Popover = Radix.Root;
export const PopoverTrigger = Radix.Trigger;

/** It is a dialog, so it needs an `aria-label`. */
export function PopoverContent({ className, ...props }: Radix.PopoverContentProps) {
  return (
    <Radix.Portal>
      <Radix.Content
        align="start"
        sideOffset={4}
        collisionPadding={8}
        className={cn(floatingStyle, "p-3", className)}
        {...props}
      />
    </Radix.Portal>
  );
}
