import { useEffect, useEffectEvent } from "react";

/** Calls the action of a bare key, unless that key is being typed or a dialog is open. */
export function useHotkeys(actions: Record<string, (() => unknown) | undefined>) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (target.closest("textarea, [role=dialog], [role=alertdialog], [role=menu], [role=listbox]"))
      return;
    // The inputs here take numbers, so letters are free.
    if (target.matches("input") && !/^[a-z]$/.test(key)) return;
    if (key === "enter" && target.closest("button, a, summary")) return;
    if (!actions[key]) return;
    event.preventDefault();
    // A key that is held down would label items that nobody saw.
    if (!event.repeat) actions[key]();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}
