import { distinct } from "@/lib/collections";
import type { CompositeDefinition, Part } from "./schema";

/** A setting that differs. A side is missing where the setting was not there. */
export interface Difference {
  /** The part that the setting belongs to. */
  key?: string;
  setting: string;
  before?: string;
  after?: string;
}

type Settings = Record<string, string | undefined>;

const ownSettings = (definition?: CompositeDefinition): Settings => ({
  Name: definition?.name,
  Aggregation: definition && { avg: "Average", sum: "Sum" }[definition.aggregation],
  "Pass mark": definition?.passMark?.toString(),
});

const partSettings = (part?: Part): Settings => ({
  weight: part?.weight.toString(),
  range: part?.min === undefined ? undefined : `${part.min} to ${part.max}`,
  direction: part?.lowerIsBetter ? "Lower is better" : undefined,
});

const compare = (before: Settings, after: Settings, key?: string): Difference[] =>
  Object.keys(before)
    .filter((setting) => before[setting] !== after[setting])
    .map((setting) => ({ key, setting, before: before[setting], after: after[setting] }));

export function diffDefinitions(
  before: CompositeDefinition | undefined,
  after: CompositeDefinition,
): Difference[] {
  const keys = distinct([...after.parts, ...(before?.parts ?? [])].map(({ key }) => key));
  const settingsOf = (key: string, definition?: CompositeDefinition) =>
    partSettings(definition?.parts.find((part) => part.key === key));
  return [
    ...compare(ownSettings(before), ownSettings(after)),
    ...keys.flatMap((key) => compare(settingsOf(key, before), settingsOf(key, after), key)),
  ];
}
