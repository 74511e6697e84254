import { ChevronDown, ChevronUp } from "lucide-react";
import { useEffect } from "react";
import { IconButton } from "@/components/ui/button";

/** Each is missing at its end of the list that the trace was opened from. */
export interface Steps {
  onPrevious?: () => void;
  onNext?: () => void;
}

export function TraceSteps({ onPrevious, onNext }: Steps) {
  useEffect(() => {
    function step({ key, target, altKey, ctrlKey, metaKey }: KeyboardEvent) {
      const typing = target instanceof Element && target.closest("form, input, textarea");
      if (typing || altKey || ctrlKey || metaKey) return;
      if (document.querySelectorAll("[role=dialog]").length > 1) return;
      if (key === "k") onPrevious?.();
      if (key === "j") onNext?.();
    }
    document.addEventListener("keydown", step);
    return () => document.removeEventListener("keydown", step);
  }, [onPrevious, onNext]);

  if (!onPrevious && !onNext) return null;
  return (
    <div className="flex">
      <IconButton label="Previous (K)" disabled={!onPrevious} onClick={() => onPrevious?.()}>
        <ChevronUp className="size-4" />
      </IconButton>
      <IconButton label="Next (J)" disabled={!onNext} onClick={() => onNext?.()}>
        <ChevronDown className="size-4" />
      </IconButton>
    </div>
  );
}
