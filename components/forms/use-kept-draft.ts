import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";

/**
 * A draft that outlives its form for as long as the tab is open, however the form is closed.
 * Drafts whose `meaningOf` is the same count as unchanged, as "1" and "1.0" do.
 */
export function useKeptDraft<Draft extends object>(
  slot: string,
  initial: Draft,
  meaningOf: (draft: Draft) => unknown,
) {
  const form = useRef<HTMLFormElement>(null);
  const [original] = useState(initial);
  const [kept] = useState((): Draft | null => JSON.parse(sessionStorage.getItem(slot) ?? "null"));
  const [draft, setDraft] = useState({ ...original, ...kept });
  const [wasKept, setWasKept] = useState(!!kept);
  const differs = (other: Draft) =>
    JSON.stringify(meaningOf(other)) !== JSON.stringify(meaningOf(original));
  const forget = () => sessionStorage.removeItem(slot);

  function change(fields: Partial<Draft>) {
    const next = { ...draft, ...fields };
    setDraft(next);
    forget();
    try {
      if (differs(next)) sessionStorage.setItem(slot, JSON.stringify(next));
    } catch {
      // It is too large to keep, and the form still has it.
    }
  }

  useEffect(() => {
    const element = form.current;
    toast.dismiss(slot);
    return () => {
      if (element?.isConnected || !sessionStorage.getItem(slot)) return;
      const description = "They will be there when you open the form again in this tab.";
      toast("Your changes are not saved yet", { id: slot, description });
    };
  }, [slot]);

  return {
    form,
    draft,
    change,
    isChanged: differs(draft),
    wasKept,
    /** Drops the kept copy, and leaves the fields as they are. */
    forget,
    startOver() {
      forget();
      setDraft(original);
      setWasKept(false);
    },
  };
}

export type KeptDraft = Omit<ReturnType<typeof useKeptDraft>, "draft" | "change">;
