import { FilterBar } from "@/components/filters/filter-bar";
import { readFilter } from "@/components/filters/read-filter";
import { Combobox } from "@/components/ui/combobox";
import { type Split, splitName } from "@/lib/features/charts/metric";
import type { SideName } from "@/lib/features/compare/schema";
import { SideMark } from "./side-mark";
import { groupOf } from "./split-groups";

interface GroupPickerProps {
  projectId: string;
  side: SideName;
  split?: Split;
  values: string[];
  filter: string;
  onChange: (filter: string) => void;
}

/** A group is any filter. The list of a split's values is a quick way to write one. */
export function GroupPicker({
  projectId,
  side,
  split,
  values,
  filter,
  onChange,
}: GroupPickerProps) {
  const name = side.toUpperCase();
  const [first] = readFilter(filter).conditions;
  const typed = first && "value" in first ? [String(first.value)] : [];
  const value = split && [...values, ...typed].find((one) => groupOf(split, one) === filter);
  return (
    <section
      aria-label={`Group ${name}`}
      className="flex min-w-0 flex-1 basis-80 flex-col gap-2 rounded-lg border bg-surface p-3"
    >
      <div className="flex min-h-8 items-center gap-2">
        <SideMark side={side} />
        <span className="font-medium">{side === "a" ? "Baseline" : "Candidate"}</span>
        {split && (
          <Combobox
            allowCustom
            label={`${splitName(split)} of ${name}`}
            placeholder={filter ? "Its own filter" : "All traces"}
            searchPlaceholder="Search, or type a value…"
            options={values.map((one) => ({ value: one }))}
            value={value}
            onChange={(chosen) => onChange(groupOf(split, chosen))}
            className="ml-auto w-56 min-w-0 shrink"
          />
        )}
      </div>
      <FilterBar projectId={projectId} value={filter} onChange={onChange} />
    </section>
  );
}
