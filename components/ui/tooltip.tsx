"use client";

import { Tooltip as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

interface TooltipProps {
  content: ReactNode;
  side?: Radix.TooltipContentProps["side"];
  children: ReactElement;
}

export function Tooltip({ content, side, children }: TooltipProps) {
  return (
    <Radix.Root>
      <Radix.Trigger
        asChild
        // A panel moves the focus when it opens or closes. A tooltip then would swallow the next Escape.
        onFocus={(event) => {
          const from = event.relatedTarget;
          const samePanel =
            from?.closest("[role=dialog]") === event.target.closest("[role=dialog]");
          if (!samePanel || from?.matches("[role=dialog]")) event.preventDefault();
        }}
      >
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          side={side}
          sideOffset={6}
          collisionPadding={8}
          className="wrap-anywhere z-60 max-w-80 animate-fade rounded-md bg-foreground px-2 py-1 text-background text-xs"
        >
          {content}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
