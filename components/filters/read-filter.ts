import { isUserError } from "@/lib/errors";
import type { Condition } from "@/lib/filters/conditions";
import { parseFilter } from "@/lib/filters/parse";
import { splitConditions } from "@/lib/filters/split-conditions";
import { isCostly } from "@/lib/filters/tree";

interface ReadFilter {
  conditions: Condition[];
  /** It reads payloads or other runs. */
  isSlow: boolean;
  error?: string;
}

/** The conditions of a filter string, or why it cannot be read. */
export function readFilter(source: string): ReadFilter {
  try {
    const filter = parseFilter(source);
    return { conditions: splitConditions(filter), isSlow: !!filter && isCostly(filter) };
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { conditions: [], isSlow: false, error: error.fields.filter ?? error.message };
  }
}
