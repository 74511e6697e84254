import { createHash } from "node:crypto";
import { z } from "zod";
import { conflict, invalid, notFound } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { getProject } from "@/lib/query/projects/read";
import { type Naming, namesIn } from "@/lib/query/scores/naming";
import { applyConfig } from "./apply";
import { type ApplyReport, ConfigError, KINDS, type Problem } from "./report";
import { readStored, type StoredItem } from "./stored";
import { writeConfig } from "./write-config";

export const copySchema = z.object({
  from: uuidSchema,
  to: uuidSchema,
  /** Without one, everything is copied. */
  item: z.object({ kind: z.enum(KINDS), id: uuidSchema }).optional(),
  /** The digest of the preview that was shown. Without one, this is the preview. */
  seen: z.string().optional(),
});

export type CopyResult = { report: ApplyReport; digest: string } | { problems: Problem[] };

function scoresUsedBy({ value }: StoredItem): string[] {
  const namings: Naming[] =
    "charts" in value
      ? value.charts
      : "rubric" in value
        ? [{ parts: value.rubric, filter: value.rule?.filter }]
        : [value];
  return namings.flatMap(namesIn);
}

const scoresGivenBy = ({ kind, value }: StoredItem) =>
  kind === "composites" ? [value.name] : (value.keys ?? []);

/** An item with the composites and evaluators that give the scores it names, and so on. */
function withNeeds(first: StoredItem, all: StoredItem[]): StoredItem[] {
  const chosen = new Set([first]);
  for (const item of chosen) {
    const used = scoresUsedBy(item);
    for (const other of all) {
      if (scoresGivenBy(other).some((key) => used.includes(key))) chosen.add(other);
    }
  }
  return [...chosen];
}

const digestOf = ({ changes }: ApplyReport) =>
  createHash("sha256").update(JSON.stringify(changes)).digest("hex");

/** An export and an apply in one, which changes only what its preview showed. */
export async function copyToProject(input: z.output<typeof copySchema>): Promise<CopyResult> {
  const { from, to, item, seen } = input;
  if (from === to) throw invalid("to", "Choose another project.");
  const all = await readStored((await getProject(from)).id);
  const first = all.find(({ kind, value }) => kind === item?.kind && value.id === item.id);
  if (item && !first) throw notFound("What you are copying");
  const text = writeConfig(first ? withNeeds(first, all) : all);
  try {
    const report = await applyConfig((await getProject(to)).id, text, {
      dryRun: seen === undefined,
      approve(report) {
        if (seen === undefined || seen === digestOf(report)) return;
        throw conflict("Not copied, because one of the projects changed. Check the changes again.");
      },
    });
    return { report, digest: digestOf(report) };
  } catch (error) {
    if (error instanceof ConfigError) return { problems: error.problems };
    throw error;
  }
}
