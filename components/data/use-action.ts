import { useMutation, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import type { ActionResult } from "@/lib/http/action";
import { UNREACHABLE } from "./fetch-json";

export class ActionError extends Error {
  constructor(
    message: string,
    /** Messages by dotted field path. */
    readonly fields: Record<string, string> = {},
  ) {
    super(message);
  }
}

interface ActionOptions<Input, Output> {
  onSuccess?: (data: Output, input: Input) => void;
  /** Replaces the error toast. */
  onError?: (error: ActionError) => void;
  /** The caller shows `error` itself, so there is no toast. */
  inlineError?: boolean;
  /** The page is about to be left, so its own queries are not asked again. */
  leavesPage?: boolean;
}

/** Runs a server action, then refreshes every query, since one write can change any number. */
export function useAction<Input, Output>(
  run: (input: Input) => Promise<ActionResult<Output>>,
  { onSuccess, onError, inlineError, leavesPage }: ActionOptions<Input, Output> = {},
) {
  const client = useQueryClient();
  return useMutation<Output, ActionError, Input>({
    async mutationFn(input) {
      const result = await run(input).catch(() => {
        throw new ActionError(UNREACHABLE);
      });
      if (!result.ok) throw new ActionError(result.message, result.fields);
      return result.data;
    },
    onSuccess(data, input) {
      // Dropped rather than marked stale, so that another page never opens on old numbers.
      client.removeQueries({ type: "inactive" });
      onSuccess?.(data, input);
      void client.invalidateQueries({ refetchType: leavesPage ? "none" : "active" });
    },
    onError(error) {
      if (onError) onError(error);
      else if (!inlineError) toast.error(error.message);
    },
  });
}
