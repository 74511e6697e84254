import type { MouseEvent, ReactNode } from "react";
import { MISSING } from "@/components/format/numbers";
import { cn } from "@/components/ui/cn";
import { Td, Tr } from "@/components/ui/table";

interface OpeningRowProps {
  isActive: boolean;
  onOpen: () => void;
  /** Cells, one of which links to what the row opens. */
  children: ReactNode;
}

/** A row that opens a panel. */
export function OpeningRow({ isActive, onOpen, children }: OpeningRowProps) {
  function click(event: MouseEvent<HTMLElement>) {
    // With a modifier, the link opens a new tab as links do.
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    // The panel returns the focus to where it was.
    event.currentTarget.querySelector("a")?.focus({ preventScroll: true });
    onOpen();
  }

  return (
    <Tr
      onClick={click}
      className={cn(
        "cursor-pointer bg-background *:h-9",
        isActive && "bg-accent-soft hover:bg-accent-soft",
      )}
    >
      {children}
    </Tr>
  );
}

export function PreviewCell({ text, className }: { text: string | null; className?: string }) {
  return (
    <Td title={text ?? undefined} className={cn("max-w-0 truncate normal-nums", className)}>
      {text || <span className="text-muted-foreground">{MISSING}</span>}
    </Td>
  );
}

/** An error takes the output's place. */
export function OutputCell({ output, error }: { output: string | null; error: string | null }) {
  return (
    <PreviewCell
      text={error ?? output}
      className={error ? "text-danger" : "text-muted-foreground"}
    />
  );
}
