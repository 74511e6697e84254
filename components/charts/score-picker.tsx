import type { ComponentProps } from "react";
import { useKeys } from "@/components/data/use-keys";
import { countOf } from "@/components/format/numbers";
import { Combobox } from "@/components/ui/combobox";
import { KeyLabel } from "@/components/ui/key-chip";

type ScorePickerProps = { projectId: string } & Omit<
  ComponentProps<typeof Combobox>,
  "options" | "label"
>;

/** Also takes a key that has no feedback yet. */
export function ScorePicker({ projectId, ...props }: ScorePickerProps) {
  const options = (useKeys(projectId).data ?? []).map(({ key, composite, count }) => ({
    value: key,
    label: <KeyLabel name={key} composite={composite} />,
    detail: countOf(count, "run"),
  }));
  return (
    <Combobox
      allowCustom
      label="Score"
      options={options}
      emptyText="Type the name of a score."
      {...props}
    />
  );
}
