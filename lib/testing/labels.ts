import { randomUUID } from "node:crypto";
import { JsonText } from "@/lib/base/json/json-text";
import { applySteps } from "@/lib/features/review/steps";
import { feedbackOn, write } from "./data";

/** Gives each run what `say` says of its place: a score, a text, or undefined for nothing. */
function give(ids, key, say, more) {
  const feedback = ids.flatMap((id, place) => {
    const said = say(place);
    if (said === undefined) return [];
    return typeof said === "string"
      ? feedbackOn(id, key, undefined, { value: JsonText.of(said), ...more })
      : feedbackOn(id, key, said, more);
  });
  return write({ feedback });
}

export const judged = (ids, key, say, more = {}) =>
  give(ids, key, say, { source: "model", ...more });

/** As one more reviewer. */
export const labelled = (ids, key, say, more = {}) =>
  give(ids, key, say, { source: "app", queueId: randomUUID(), reviewerId: randomUUID(), ...more });

/** Through a queue, as the review screen does. `say` gives the scores by key. */
export const reviewed = (queueId, ids, say, reviewerId = randomUUID()) =>
  applySteps(
    { id: reviewerId },
    ids.map((runId, place) => ({
      ...{ id: randomUUID(), queueId, runId, kind: "label", note: "" },
      answers: Object.entries(say(place)).map(([key, score]) => ({ key, score })),
    })),
  );
