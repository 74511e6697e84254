import { z } from "zod";
import { invalid, isUserError, parse, UserError } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { objectText } from "@/lib/base/json/object-text";
import { type Members, membersOf, readMember, valuesOf } from "@/lib/base/json/read";
import { instantSchema } from "@/lib/base/time/instant";
import type { FormPart } from "@/lib/platform/http/multipart";
import { splitSchema, splitsSchema } from "@/lib/query/datasets/schema";
import { objectSchema } from "../query-params";

const NO_ATTACHMENTS = "Steelyard does not support attachments on examples.";
const noAttachments = z.never({ error: NO_ATTACHMENTS }).optional();

const someSplits = z.union(
  [splitSchema, splitsSchema],
  "Expected a split's name, or a list of them.",
);

export const exampleSchema = z
  .object({
    id: uuidSchema,
    dataset_id: uuidSchema,
    inputs: objectSchema,
    outputs: objectSchema,
    metadata: z.looseObject({ dataset_split: someSplits.nullish() }),
    split: someSplits,
    source_run_id: uuidSchema,
    use_source_run_io: z.boolean(),
    created_at: instantSchema,
    attachments: noAttachments,
    attachments_operations: noAttachments,
    use_source_run_attachments: noAttachments,
  })
  .partial();

/** Null where nothing but the splits was in it. */
function withoutSplits(metadata: string): string | null {
  const members = membersOf(metadata);
  const hadSplits = members.delete("dataset_split");
  if (members.size === 0) return null;
  return hadSplits ? objectText(members) : metadata;
}

/** Its inputs, outputs and metadata stay the text that was sent. What is not sent is undefined. */
export function readExample(members: Members) {
  const sent = parse(exampleSchema, valuesOf(members, Object.keys(exampleSchema.shape)));
  const splits = sent.split ?? sent.metadata?.dataset_split;
  const metadata = readMember(members, "metadata")?.text;
  return {
    id: sent.id,
    datasetId: sent.dataset_id,
    inputs: readMember(members, "inputs")?.text,
    outputs: readMember(members, "outputs")?.text,
    metadata: metadata && withoutSplits(metadata),
    splits: splits == null ? undefined : [splits].flat(),
    createdAt: sent.created_at,
    sourceRunId: sent.source_run_id,
    usesSource: sent.use_source_run_io,
  };
}

export type SentExample = ReturnType<typeof readExample>;

export const readExamples = (examples: Members[]) =>
  examples.map((members, at) => {
    try {
      return readExample(members);
    } catch (error) {
      if (!isUserError(error)) throw error;
      throw new UserError(
        error.status,
        `Example ${at + 1} of ${examples.length}: ${error.message}`,
      );
    }
  });

/** The part `ID` holds an example's small fields, and `ID.inputs` and `ID.outputs` the large ones. */
export function readExampleParts(parts: FormPart[]): SentExample[] {
  const examples: Members[] = [];
  const byId = new Map<string, Members>();
  for (const { name, data } of parts) {
    const [id = "", field] = name.split(".");
    if (field?.startsWith("attachment")) throw new UserError(422, NO_ATTACHMENTS);
    if (field === undefined) {
      const members = membersOf(data.toString()).set("id", JSON.stringify(id));
      byId.set(id, members);
      examples.push(members);
    } else if (
      !["inputs", "outputs"].includes(field) ||
      !byId.get(id)?.set(field, data.toString())
    ) {
      throw invalid(
        name,
        "Expected a part named by an example's id, and then its .inputs and .outputs.",
      );
    }
  }
  return readExamples(examples);
}
