import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Combobox } from "@/components/ui/combobox";
import { FieldError } from "@/components/ui/field";
import { distinct } from "@/lib/base/collections";
import { BASE_SPLIT } from "@/lib/query/datasets/schema";

const USUAL = ["train", "validation", "test"];

interface SplitPickerProps {
  known: string[];
  trigger: ReactElement;
  onPick: (split: string) => void;
}

export function SplitPicker({ known, trigger, onPick }: SplitPickerProps) {
  const names = distinct([...known, ...USUAL]).filter((name) => name !== BASE_SPLIT);
  return (
    <Combobox
      label="Split"
      allowCustom
      searchPlaceholder="Choose or name a split…"
      options={names.map((value) => ({ value }))}
      trigger={trigger}
      onChange={onPick}
    />
  );
}

interface SplitsFieldProps {
  value: string[];
  known: string[];
  onChange: (splits: string[]) => void;
  error?: string;
  readOnly?: boolean;
}

export function SplitsField({ value, known, onChange, error, readOnly }: SplitsFieldProps) {
  const own = value.filter((name) => name !== BASE_SPLIT);
  return (
    <fieldset className="flex min-w-0 flex-wrap items-center gap-1.5">
      <legend className="mb-1.5 font-medium">Splits</legend>
      {(value.length > 0 ? value : [BASE_SPLIT]).map((name) => (
        <Badge key={name} className="h-7 max-w-full text-foreground">
          <span className="truncate">{name}</span>
          {!readOnly && own.length > 0 && (
            <button
              type="button"
              aria-label={`Remove from ${name}`}
              className="-mr-1.5 flex size-6 items-center justify-center rounded-full text-muted-foreground hover:text-foreground"
              onClick={() => onChange(value.filter((other) => other !== name))}
            >
              <X className="size-3" />
            </button>
          )}
        </Badge>
      ))}
      {!readOnly && (
        <SplitPicker
          known={known}
          onPick={(split) => onChange(distinct([...own, split]))}
          trigger={
            <Button size="sm" variant="ghost">
              <Plus /> Add to split
            </Button>
          }
        />
      )}
      <FieldError>{error}</FieldError>
    </fieldset>
  );
}
