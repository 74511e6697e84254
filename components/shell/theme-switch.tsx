"use client";

import { Moon, Sun } from "lucide-react";
import { useTheme } from "next-themes";
import { IconButton } from "@/components/ui/button";

export function ThemeSwitch({ className }: { className?: string }) {
  const { resolvedTheme, systemTheme, setTheme } = useTheme();
  const other = resolvedTheme === "dark" ? "light" : "dark";
  return (
    <IconButton
      label="Switch theme"
      className={className}
      // Switching back to the system's theme follows the system again.
      onClick={() => setTheme(other === systemTheme ? "system" : other)}
    >
      <Moon className="size-4 dark:hidden" />
      <Sun className="hidden size-4 dark:block" />
    </IconButton>
  );
}
