// What a run offers as an example's inputs and reference answer.
import { isRecord, JsonText } from "@/lib/base/json/json-text";
import { objectText } from "@/lib/base/json/object-text";
import { membersOf } from "@/lib/base/json/read";
import type { FeedbackRecord } from "@/lib/query/scores/feedback-records";

/** A payload may be any JSON, and an example's is an object. Null where it holds nothing. */
export function asObject(text: string | null, name: "input" | "output"): string | null {
  if (text === null || text === "null") return null;
  if (!text.startsWith("{")) return objectText([[name, text]]);
  return membersOf(text).size > 0 ? text : null;
}

/** Words as a reference, under the name that the run gave its own answer. */
export function asReference(words: string, outputs: string | null): string {
  const [only, ...others] = outputs ? membersOf(outputs) : [];
  const name = only?.[1].startsWith('"') && others.length === 0 ? only[0] : "answer";
  return objectText([[name, JSON.stringify(words)]]);
}

/** A correction with only these corrects a score, and says nothing of the answer. */
const OF_SCORES = ["score", "value", "comment", "key", "few_shot_explanation"];

function correctedAnswer({ correction }: FeedbackRecord, outputs: string | null) {
  const given = JsonText.stored(correction);
  if (typeof given?.value === "string") {
    return given.value.trim() ? asReference(given.value, outputs) : undefined;
  }
  if (!given || !isRecord(given.value)) return undefined;
  const members = membersOf(given.text);
  if (members.get("outputs")?.startsWith("{")) return members.get("outputs");
  return [...members.keys()].every((key) => OF_SCORES.includes(key)) ? undefined : given.text;
}

/** The newest answer that someone gave in place of the run's. Give its feedback oldest first. */
export const correctionIn = (feedback: FeedbackRecord[], outputs: string | null) =>
  feedback.map((record) => correctedAnswer(record, outputs)).findLast(Boolean) ?? null;

/** The newest thing that a person wrote about the run. */
export const noteIn = (feedback: FeedbackRecord[]) =>
  feedback
    .filter(({ source }) => source === "app")
    .map(({ comment }) => JsonText.stored(comment)?.display.trim())
    .findLast(Boolean) ?? null;
