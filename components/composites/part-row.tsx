import { X } from "lucide-react";
import { useId } from "react";
import { formatPercent } from "@/components/format/numbers";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { KeyLabel } from "@/components/ui/key-chip";
import { Slider } from "@/components/ui/slider";
import type { KeyStats } from "@/lib/scores/views";
import { type DraftPart, type SliderScale, weightOf } from "./draft";
import { describeObserved } from "./observed";

export const PART_COLUMNS =
  "grid grid-cols-[minmax(0,1fr)_10rem_4.5rem_3rem_1.75rem] items-center gap-x-3 pr-2 pl-3";

interface PartRowProps {
  part: DraftPart;
  /** Null for a key that the project has not seen. Missing while keys load. */
  stats: KeyStats | null | undefined;
  share: number | null | undefined;
  scale: SliderScale;
  errorAt: (field: keyof DraftPart) => string | undefined;
  onChange: (part: DraftPart) => void;
  onSlide: (weight: number) => void;
  onRemove: () => void;
}

export function PartRow({
  part,
  stats,
  share,
  scale,
  errorAt,
  onChange,
  onSlide,
  onRemove,
}: PartRowProps) {
  const errorId = useId();
  const { key, min, max, lowerIsBetter } = part;
  const weight = weightOf(part);
  const error = errorAt("key") ?? errorAt("weight") ?? errorAt("min") ?? errorAt("max");
  return (
    <li className="border-b py-2">
      <div className={PART_COLUMNS}>
        <div>
          <KeyLabel name={key} composite={stats?.composite} className="font-medium" />
          <p className="h-4 truncate pl-3.5 text-muted-foreground text-xs tabular-nums">
            {stats !== undefined && describeObserved(stats)}
          </p>
        </div>
        <Slider
          label={`Slide the weight of ${key}`}
          value={Number.isFinite(weight) ? weight : 0}
          onChange={onSlide}
          {...scale}
        />
        <Input
          aria-label={`Weight of ${key}`}
          aria-invalid={!!errorAt("weight")}
          aria-describedby={error && errorId}
          className="h-7 px-2 text-right tabular-nums"
          value={part.weight}
          onChange={(event) => onChange({ ...part, weight: event.target.value })}
        />
        <span className="text-right text-muted-foreground tabular-nums">
          {formatPercent(share)}
        </span>
        <Button
          variant="ghost"
          size="sm"
          aria-label={`Remove ${key}`}
          className="px-0"
          onClick={onRemove}
        >
          <X />
        </Button>
      </div>
      <div className="mt-1.5 flex flex-wrap items-center gap-1.5 pr-3 pl-6.5 empty:hidden">
        {min !== undefined && (
          <Badge>
            Scaled from {min} to {max}
          </Badge>
        )}
        {lowerIsBetter && <Badge>Lower is better</Badge>}
        <FieldError id={errorId}>{error}</FieldError>
      </div>
    </li>
  );
}
