import { useState } from "react";
import type { Draft } from "./draft";

/** Closing the panel, even by a stray Escape, keeps what was typed for as long as the tab is open. */
export function useStoredDraft(name: string, initial: Draft) {
  const slot = `evaluator-draft ${name}`;
  const [stored] = useState(() => sessionStorage.getItem(slot));
  const [draft, setDraft] = useState((): Draft => ({ ...initial, ...JSON.parse(stored ?? "{}") }));
  const [isRestored, setRestored] = useState(stored !== null);
  const forget = () => sessionStorage.removeItem(slot);
  return {
    draft,
    isRestored,
    forget,
    change(fields: Partial<Draft>) {
      setDraft({ ...draft, ...fields });
      sessionStorage.setItem(slot, JSON.stringify({ ...draft, ...fields }));
    },
    startOver() {
      forget();
      setDraft(initial);
      setRestored(false);
    },
  };
}
