import { z } from "zod";
import { jsonParam } from "@/lib/charts/schema";
import { projectIdSchema } from "@/lib/projects/schema";
import { loadScorebook } from "@/lib/scores/scorebook";
import { eventFor, judge, MINUTE, ruleSchema } from "./rule";
import type { AlertPreview } from "./schema";
import { readWindows } from "./windows";

const STEP_MINUTES = { 1: 5, 7: 15, 30: 60 };

export const previewSchema = projectIdSchema.extend({
  rule: jsonParam(ruleSchema),
  days: z.coerce.number().pipe(z.literal([1, 7, 30])),
});

/** Replays the rule over the last days, with the scores as they are now. */
export async function previewAlert(
  { projectId, rule, days }: z.output<typeof previewSchema>,
  now = Date.now(),
): Promise<AlertPreview> {
  const stepMinutes = Math.min(STEP_MINUTES[days], rule.windowMinutes);
  // Steps that fall on the quarters of an hour let the stored sums answer.
  const end = Math.ceil(now / (stepMinutes * MINUTE)) * stepMinutes * MINUTE;
  const readings = await readWindows(
    { projectId, rule, end, stepMinutes, count: (days * 1440) / stepMinutes },
    await loadScorebook(projectId),
  );
  const windows = readings.map((reading) => ({ ...reading, verdict: judge(rule, reading) }));
  const episodes: AlertPreview["episodes"] = [];
  for (const [index, { verdict }] of windows.entries()) {
    const last = episodes.at(-1);
    const event = eventFor(last?.recovered === null, verdict);
    if (event === "firing") episodes.push({ fired: index, recovered: null });
    else if (event && last) last.recovered = index;
  }
  return { stepMinutes, windows, episodes };
}
