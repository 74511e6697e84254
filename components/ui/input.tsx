import type { ComponentProps } from "react";
import { cn } from "./cn";
import { controlStyle } from "./styles";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input autoComplete="off" className={cn(controlStyle, "h-8", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return <textarea rows={2} className={cn(controlStyle, "block py-1.5", className)} {...props} />;
}
