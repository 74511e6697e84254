import { formatDelta } from "@/components/explain/delta";
import { MISSING } from "@/components/format/numbers";
import { Score } from "@/components/format/score";
import { Badge } from "@/components/ui/badge";
import { Td, Tr } from "@/components/ui/table";
import type { Attempts, ExampleRow as Row } from "@/lib/features/compare/experiments/schema";
import { CHANGE_LABELS } from "./changes";

const CELL = "h-auto whitespace-normal py-2.5 align-top";
const TEXT = "wrap-anywhere line-clamp-3";

function Output({ attempts, passMark }: { attempts: Attempts; passMark?: number | null }) {
  const { runs, score, output, error } = attempts;
  if (runs.length === 0) return <span className="text-muted-foreground">Not run</span>;
  return (
    <div className="flex gap-3">
      <div className="min-w-0 flex-1">
        <p dir="auto" className={error ? `${TEXT} text-danger` : TEXT}>
          {error ?? (output || MISSING)}
        </p>
        {runs.length > 1 && (
          <p className="text-muted-foreground text-xs">The worst of {runs.length} repetitions</p>
        )}
      </div>
      <Score value={score} passMark={passMark} className="font-medium" />
    </div>
  );
}

interface ExampleRowProps {
  row: Row;
  isPaired: boolean;
  passMark?: number | null;
  onOpen: () => void;
}

export function ExampleRow({ row, isPaired, passMark, onOpen }: ExampleRowProps) {
  const { change, difference, input, reference } = row;
  const { label, tone } = CHANGE_LABELS[change];
  return (
    <Tr className="relative">
      <Td className={CELL}>
        <button
          type="button"
          onClick={onOpen}
          className="block w-full cursor-pointer rounded-sm text-left after:absolute after:inset-0"
        >
          <span dir="auto" className={TEXT}>
            {input || "No input"}
          </span>
        </button>
      </Td>
      <Td className={CELL}>
        <p dir="auto" className={`${TEXT} text-muted-foreground`}>
          {reference || MISSING}
        </p>
      </Td>
      {(isPaired ? (["a", "b"] as const) : (["b"] as const)).map((side) => (
        <Td key={side} className={`${CELL} border-l`}>
          <Output attempts={row[side]} passMark={passMark} />
        </Td>
      ))}
      {isPaired && (
        <Td numeric className={`${CELL} border-l`}>
          <Badge tone={tone}>{difference ? `${label} ${formatDelta(difference)}` : label}</Badge>
        </Td>
      )}
    </Tr>
  );
}
