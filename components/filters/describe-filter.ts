import { describeCondition, REACH_LABELS } from "./describe";
import { readFilter } from "./read-filter";

/** A filter string in the words of its chips. */
export const describeFilter = (filter: string) =>
  readFilter(filter)
    .conditions.map((condition) => {
      const { subject, verb, value } = describeCondition(condition);
      const reach = condition.reach && `${REACH_LABELS[condition.reach]}:`;
      return [reach, subject, verb, value].filter(Boolean).join(" ");
    })
    .join(", ");
