"use client";

import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { IconButton } from "./button";
import { cn } from "./cn";
import { Modal, type PanelProps } from "./dialog";

interface SheetProps extends PanelProps {
  /** Before the title. */
  leading?: ReactNode;
  /** Before the close button. */
  actions?: ReactNode;
}

/** Room for a form and its preview, or for a table. */
export const WIDE_SHEET = "w-275";

/** A side panel. Its children fill a column below the title; `className` can set the width. */
export function Sheet({ title, leading, actions, className, children, ...props }: SheetProps) {
  return (
    <Modal
      {...props}
      className={cn(
        "fixed inset-y-0 right-0 z-50 flex w-160 max-w-[calc(100vw-3rem)] animate-slide flex-col border-l bg-background shadow-lg outline-none",
        className,
      )}
    >
      <div className="flex min-h-13 shrink-0 items-center gap-2 border-b py-2.5 pr-3 pl-5">
        {leading}
        <div className="min-w-0 flex-1">
          <Radix.Title className="truncate font-semibold text-base">{title}</Radix.Title>
          {props.description && (
            <Radix.Description className="text-muted-foreground text-xs">
              {props.description}
            </Radix.Description>
          )}
        </div>
        {actions}
        <IconButton label="Close" onClick={props.onClose}>
          <X className="size-4" />
        </IconButton>
      </div>
      {children}
    </Modal>
  );
}

export function SheetBody({ className, ...props }: ComponentProps<"div">) {
  return (
    <div className={cn("relative min-h-0 flex-1 overflow-y-auto p-5", className)} {...props} />
  );
}

export function SheetFooter({ children }: { children: ReactNode }) {
  return (
    <div className="flex shrink-0 items-center justify-end gap-2 border-t px-5 py-3">
      {children}
    </div>
  );
}
