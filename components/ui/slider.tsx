"use client";

import { Slider as Radix } from "radix-ui";
import { cn } from "./cn";

interface SliderProps extends Pick<Radix.SliderProps, "min" | "max" | "step" | "className"> {
  label: string;
  value: number;
  onChange: (value: number) => void;
}

export function Slider({ label, value, onChange, className, ...props }: SliderProps) {
  return (
    <Radix.Root
      value={[value]}
      onValueChange={([next = value]) => onChange(next)}
      className={cn(
        "relative flex h-6 cursor-pointer touch-none select-none items-center",
        className,
      )}
      {...props}
    >
      <Radix.Track className="relative h-1 grow rounded-full bg-border">
        <Radix.Range className="absolute h-full rounded-full bg-accent" />
      </Radix.Track>
      <Radix.Thumb
        aria-label={label}
        className="block size-3.5 cursor-grab rounded-full border-2 border-accent bg-surface shadow-xs active:cursor-grabbing"
      />
    </Radix.Root>
  );
}
