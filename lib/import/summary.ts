import type { ImportReport } from "./report";

const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

/** What an import did, in a sentence or two. */
export function summarise({ stored, existing }: ImportReport): string {
  const { traces, runs, feedback, attachments, composites } = stored;
  const added = [
    traces > 0 && counted(traces, "trace"),
    runs > traces && counted(runs, "run"),
    feedback > 0 && counted(feedback, "feedback record"),
    attachments > 0 && counted(attachments, "attachment"),
    composites > 0 && counted(composites, "composite"),
  ].filter((part) => part !== false);
  const had =
    existing > 0 ? ` The project already had ${counted(existing, "run")} of this file.` : "";
  return `Added ${added.length > 0 ? new Intl.ListFormat("en-GB").format(added) : "nothing"}.${had}`;
}
