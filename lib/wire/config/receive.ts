import { z } from "zod";
import { notFound, parse } from "@/lib/base/errors";
import { LIMITS } from "@/lib/base/limits";
import { readBody } from "@/lib/platform/http/body";
import { json, queryOf } from "@/lib/platform/routes/route";
import { projectNameSchema } from "@/lib/query/projects/schema";
import { encodingOf } from "@/lib/wire/import/read-file";
import { applyConfig, findByIdOrName } from "./apply";
import { ConfigError } from "./report";
import { readStored } from "./stored";
import { writeConfig } from "./write-config";

export const exportQuerySchema = z.strictObject({
  project: projectNameSchema.describe("Its name or id"),
});

export const applyQuerySchema = exportQuerySchema.extend({
  dry_run: z.stringbool().default(false),
  prune: z.stringbool().default(false),
});

export async function exportConfig(project: string): Promise<string> {
  const found = await findByIdOrName(project);
  if (!found) throw notFound(`Project ${project}`);
  return writeConfig(await readStored(found.id));
}

export async function sendConfig(request: Request): Promise<Response> {
  const text = await exportConfig(parse(exportQuerySchema, queryOf(request)).project);
  return new Response(text, {
    headers: { "content-type": "application/yaml; charset=utf-8", "cache-control": "no-store" },
  });
}

async function decode(bytes: Buffer<ArrayBuffer>): Promise<string> {
  const encoding = await encodingOf(new Blob([bytes]), "utf-8");
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lines = new TextDecoder(encoding).decode(bytes).split("\n");
    const line = lines.findIndex((text) => text.includes("\uFFFD")) + 1;
    const message = "This is not UTF-8 text. Save the file as UTF-8.";
    throw new ConfigError([{ line, item: null, field: "", message }]);
  }
}

export async function receiveConfig(request: Request) {
  const { project, dry_run: dryRun, prune } = parse(applyQuerySchema, queryOf(request));
  try {
    const text = await decode(await readBody(request, LIMITS.smallRequestBytes));
    return await applyConfig(project, text, { dryRun, prune });
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return json({ detail: error.message, problems: error.problems }, { status: error.status });
  }
}
