import { useRef } from "react";

/** Radix returns the focus only to its own trigger, and our panels open from the URL or a menu. */
export function useReturnFocus() {
  const opener = useRef<Element | null>(null);
  return {
    onOpenAutoFocus(event: Event) {
      const menu = document.activeElement?.closest("[role=menu]");
      const menuButton = document.getElementById(menu?.getAttribute("aria-labelledby") ?? "");
      opener.current = menuButton ?? document.activeElement;
      if (!(event.target instanceof HTMLElement)) return;
      event.preventDefault();
      (event.target.querySelector<HTMLElement>("[data-autofocus]") ?? event.target).focus();
    },
    onCloseAutoFocus(event: Event) {
      event.preventDefault();
      if (opener.current instanceof HTMLElement) opener.current.focus();
    },
  };
}
