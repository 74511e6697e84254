import { X } from "lucide-react";
import { cn } from "@/components/ui/cn";
import type { ConditionEditorProps } from "./condition-editor";
import { ConditionPopover } from "./condition-popover";
import { type describeCondition, REACH_LABELS } from "./describe";

interface FilterChipProps extends ConditionEditorProps {
  words: ReturnType<typeof describeCondition>;
  invalid?: boolean;
  onRemove: () => void;
}

export function FilterChip({ words, invalid, onRemove, ...editor }: FilterChipProps) {
  const { subject, verb, value } = words;
  const reach = editor.initial.reach && `${REACH_LABELS[editor.initial.reach]}:`;
  const text = [reach, subject, verb, value].filter(Boolean).join(" ");
  return (
    <span
      className={cn(
        "inline-flex h-8 min-w-0 max-w-md rounded-md border",
        invalid ? "border-danger/40 bg-danger-soft" : "border-accent/30 bg-accent-soft",
      )}
    >
      <ConditionPopover {...editor}>
        <button
          type="button"
          title={text}
          aria-label={`Edit filter: ${text}`}
          className="flex min-w-0 items-center gap-1.5 rounded-l-md pr-1 pl-2.5"
        >
          {reach && <span className="shrink-0 text-muted-foreground">{reach}</span>}
          {subject && <span className="truncate font-medium">{subject}</span>}
          {verb && <span className="shrink-0 text-muted-foreground">{verb}</span>}
          {value && (
            <span
              className={cn(
                "truncate",
                subject ? "max-w-64 shrink-0 font-medium" : "font-mono text-xs",
                invalid ? "text-danger" : "text-accent",
              )}
            >
              {value}
            </span>
          )}
        </button>
      </ConditionPopover>
      <button
        type="button"
        aria-label={`Remove filter: ${text}`}
        onClick={onRemove}
        className="flex w-7 shrink-0 items-center justify-center rounded-r-md text-muted-foreground hover:text-foreground"
      >
        <X />
      </button>
    </span>
  );
}
