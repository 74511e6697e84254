"use client";

import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { cn } from "./cn";
import { floatingStyle, overlayStyle } from "./styles";
import { useReturnFocus } from "./use-return-focus";

/** The control marked `data-autofocus` takes the focus on opening. */
export interface PanelProps {
  /** Leave it out where the panel is only rendered while open. */
  open?: boolean;
  onClose: () => void;
  title: ReactNode;
  description?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** The overlay, focus handling and dismissal that dialogs and sheets share. */
export function Modal({
  open = true,
  onClose,
  description,
  className,
  children,
}: Omit<PanelProps, "title">) {
  const focus = useReturnFocus();
  const content = useRef<HTMLDivElement>(null);
  return (
    <Radix.Root open={open} onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={overlayStyle} />
        <Radix.Content
          ref={content}
          className={className}
          onInteractOutside={(event) => {
            // A stray click must not throw away what was typed.
            if (content.current?.querySelector("form")) event.preventDefault();
          }}
          {...focus}
          {...(!description && { "aria-describedby": undefined })}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function Dialog({ title, className, children, ...props }: PanelProps) {
  return (
    <Modal
      {...props}
      className={cn(
        floatingStyle,
        "fixed inset-x-0 top-[18vh] mx-auto flex max-h-[76vh] w-110 max-w-[92vw] flex-col gap-4 overflow-y-auto rounded-xl p-5",
        className,
      )}
    >
      <div className="wrap-anywhere flex flex-col gap-1">
        <Radix.Title className="font-semibold text-base">{title}</Radix.Title>
        {props.description && (
          <Radix.Description className="text-muted-foreground">
            {props.description}
          </Radix.Description>
        )}
      </div>
      {children}
    </Modal>
  );
}

export function DialogFooter({ children }: { children: ReactNode }) {
  return <div className="flex justify-end gap-2 pt-1">{children}</div>;
}
