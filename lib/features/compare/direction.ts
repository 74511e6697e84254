import { findConfig } from "@/lib/query/scores/feedback-configs";
import type { Scorebook } from "@/lib/query/scores/scorebook";
import type { Better } from "./schema";

/** A composite is better when higher. A key is as its config says, or else as every composite that uses it takes it. */
export async function directionOf(key: string, book: Scorebook): Promise<Better> {
  if (book.composites.has(key)) return "higher";
  if ((await findConfig(key))?.lowerIsBetter) return "lower";
  const uses = [...book.composites.values()].flatMap(({ parts }) =>
    parts.filter((part) => part.key === key),
  );
  const lowers = uses.every(({ weight, lowerIsBetter }) => weight < 0 !== !!lowerIsBetter);
  return uses.length > 0 && lowers ? "lower" : "higher";
}
