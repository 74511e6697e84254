"use client";

import { RadioGroup } from "radix-ui";
import { cn } from "./cn";
import type { Option } from "./select";

interface SegmentedProps<Value extends string> {
  /** The accessible name of the group. */
  label: string;
  /** Missing while it is not yet known, so that any option can be chosen. */
  value?: Value;
  onChange: (value: Value) => void;
  options: readonly Option<Value>[];
  size?: "md" | "sm";
  className?: string;
}

export function Segmented<Value extends string>({
  label,
  value,
  onChange,
  options,
  size = "md",
  className,
}: SegmentedProps<Value>) {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value ?? null}
      onValueChange={(chosen) => onChange(chosen as Value)}
      className={cn(
        "inline-flex shrink-0 rounded-md bg-muted p-0.5",
        size === "sm" ? "h-7 text-xs" : "h-8",
        className,
      )}
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          className="inline-flex items-center gap-1.5 whitespace-nowrap rounded-[5px] px-2.5 font-medium text-muted-foreground transition-colors hover:text-foreground aria-checked:bg-surface aria-checked:text-foreground aria-checked:shadow-xs aria-checked:ring-1 aria-checked:ring-border dark:aria-checked:bg-border-strong"
        >
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
