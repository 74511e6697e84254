import type { ComponentProps } from "react";
import { useKeys } from "@/components/data/use-keys";
import { keyOption } from "@/components/format/key-stats";
import { Combobox } from "@/components/ui/combobox";

type ScorePickerProps = { projectId: string } & Omit<
  ComponentProps<typeof Combobox>,
  "options" | "label"
>;

/** Also takes a key that has no feedback yet. */
export function ScorePicker({ projectId, ...props }: ScorePickerProps) {
  const options = (useKeys(projectId).data ?? []).map(keyOption);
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
