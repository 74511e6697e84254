import { type RefObject, useEffect, useState } from "react";
import { toast } from "sonner";
import type { Composite } from "@/lib/composites/schema";
import { type Draft, toDefinition, toDraft } from "./draft";

const meaningOf = (draft: Draft) => JSON.stringify(toDefinition(draft));

/** A draft that outlives its form for as long as the tab is open, however the form is closed. */
export function useKeptDraft(
  projectId: string,
  saved: Composite | undefined,
  form: RefObject<HTMLElement | null>,
) {
  const slot = `composite-draft ${saved?.id ?? projectId}`;
  const [original] = useState(() => toDraft(saved));
  const [kept] = useState((): Draft | null => JSON.parse(sessionStorage.getItem(slot) ?? "null"));
  const [draft, setOwn] = useState(kept ?? original);
  const [wasKept, setWasKept] = useState(!!kept);
  const differs = (other: Draft) => meaningOf(other) !== meaningOf(original);

  function setDraft(next: Draft) {
    setOwn(next);
    if (differs(next)) sessionStorage.setItem(slot, JSON.stringify(next));
    else sessionStorage.removeItem(slot);
  }

  useEffect(() => {
    const element = form.current;
    toast.dismiss(slot);
    return () => {
      if (element?.isConnected || !sessionStorage.getItem(slot)) return;
      const description = "They will be there when you open the form again in this tab.";
      toast("Your changes are not saved yet", { id: slot, description });
    };
  }, [form, slot]);

  return {
    draft,
    setDraft,
    isChanged: differs(draft),
    wasKept,
    /** Drops the kept copy, and leaves the fields as they are. */
    forget: () => sessionStorage.removeItem(slot),
    startOver() {
      setDraft(original);
      setWasKept(false);
    },
  };
}
