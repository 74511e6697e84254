import { isUserError } from "@/lib/errors";
import { type Condition, splitConditions } from "@/lib/filters/conditions";
import { parseFilter } from "@/lib/filters/parse";

/** The conditions of a filter string, or why it cannot be read. */
export function readFilter(source: string): { conditions: Condition[]; error?: string } {
  try {
    return { conditions: splitConditions(parseFilter(source)) };
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { conditions: [], error: error.fields.filter ?? error.message };
  }
}
