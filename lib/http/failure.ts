import { reportOutage } from "@/lib/db/outage";
import { isUserError, UserError } from "@/lib/errors";
import { log } from "@/lib/log";

/** What to tell the caller about an error. One that is not theirs goes to the log instead. */
export function describeFailure(error: unknown): UserError {
  if (isUserError(error)) return error;
  const outage = reportOutage(error);
  if (outage) return new UserError(503, `${outage}.`);
  log.error({ err: error }, "A request failed");
  // Every SDK and exporter retries a 503, while some drop their data after a 500.
  return new UserError(503, "The server could not finish this request. Its log has the cause.");
}
