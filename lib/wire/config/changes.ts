import { diffLines } from "@/lib/base/diff-lines";
import { type Change, KINDS } from "./report";
import { type Item, writeItem } from "./write-config";

export const namesake = <T extends Item>(items: T[], { kind, value }: Item) =>
  items.find((item) => item.kind === kind && item.value.name === value.name);

export const nameOf = ({ kind, value }: Item) => ({ kind, name: value.name });

const textOf = (item?: Item) => item && writeItem(item).replace(/\n$/, "");

export function changesBetween(before: Item[], after: Item[]): Change[] {
  const all = [...after, ...before.filter((item) => !namesake(after, item))];
  return all
    .toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))
    .flatMap((item): Change[] => {
      const [was, is] = [textOf(namesake(before, item)), textOf(namesake(after, item))];
      if (was === is) return [];
      if (was && is) return [{ ...nameOf(item), action: "update", diff: diffLines(was, is) }];
      const change = is ? "added" : "removed";
      const diff = `${is ?? was}`.split("\n").map((text) => ({ text, change }) as const);
      return [{ ...nameOf(item), action: is ? "create" : "delete", diff }];
    });
}
