import { Combobox } from "@/components/ui/combobox";
import { KeyLabel } from "@/components/ui/key-chip";
import { Segmented } from "@/components/ui/segmented";
import type { Better } from "@/lib/features/compare/schema";
import type { ScoreName } from "@/lib/query/scores/replies";

const WAYS = [
  { value: "higher", label: "Higher is better" },
  { value: "lower", label: "Lower is better" },
] as const;

interface ScorePickerProps {
  names: ScoreName[];
  value?: string;
  better?: Better;
  onChange: (score: { key: string; better: Better | null }) => void;
}

/** A composite is always better when higher, so only a key has the choice. */
export function ScorePicker({ names, value, better, onChange }: ScorePickerProps) {
  const chosen = names.find(({ key }) => key === value);
  return (
    <>
      <Combobox
        label="Score"
        placeholder="Choose a score…"
        options={names.map(({ key, composite }) => ({
          value: key,
          label: <KeyLabel name={key} composite={composite} />,
        }))}
        value={value}
        onChange={(key) => onChange({ key, better: null })}
        className="w-auto max-w-72 font-medium"
      />
      {chosen && !chosen.composite && (
        <Segmented
          label="Which way is better"
          options={WAYS}
          value={better}
          onChange={(better) => onChange({ key: chosen.key, better })}
        />
      )}
    </>
  );
}
