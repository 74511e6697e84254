import type { z } from "zod";
import { parse } from "@/lib/errors";
import { describeFailure } from "./failure";

export type ActionResult<T> =
  { ok: true; data: T } | { ok: false; message: string; fields: Record<string, string> };

/** Wraps every server action. Failures are returned, since Next hides the text of thrown ones. */
export function action<Schema extends z.ZodType, T>(
  schema: Schema,
  run: (input: z.output<Schema>) => Promise<T>,
) {
  return async (input: z.input<Schema>): Promise<ActionResult<T>> => {
    try {
      return { ok: true, data: await run(parse(schema, input)) };
    } catch (error) {
      const { message, fields } = describeFailure(error);
      return { ok: false, message, fields };
    }
  };
}
