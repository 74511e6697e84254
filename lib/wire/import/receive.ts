import { openAsBlob } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse, tooLarge, UserError } from "@/lib/base/errors";
import { describeFailure } from "@/lib/platform/http/failure";
import { queryOf } from "@/lib/platform/routes/route";
import { importFile } from "./import-file";
import { IMPORT_LIMITS, importQuerySchema } from "./options";
import { type ImportEvent, type ImportReport, NDJSON, type Progress } from "./report";

async function* chunksOf({ body }: Request) {
  const reader = body?.getReader();
  let size = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    size += read.value.length;
    if (size > IMPORT_LIMITS.fileBytes) {
      throw tooLarge(`A file may hold at most ${IMPORT_LIMITS.fileBytes / 2 ** 30} GB.`);
    }
    yield read.value;
  }
}

type Work = (onProgress?: (progress: Progress) => void) => Promise<ImportReport>;

function streamEvents(work: Work): Response {
  let listening = true;
  const events = new ReadableStream<string>({
    async start(controller) {
      const send = (event: ImportEvent) =>
        listening && controller.enqueue(`${JSON.stringify(event)}\n`);
      try {
        send({ report: await work((progress) => send({ progress })) });
      } catch (error) {
        const { message, status, fields } = describeFailure(error);
        send({ detail: message, status, fields });
      }
      if (listening) controller.close();
    },
    cancel() {
      listening = false;
    },
  });
  // Compression would hold the lines back.
  const headers = { "content-type": NDJSON, "cache-control": "no-store, no-transform" };
  return new Response(events.pipeThrough(new TextEncoderStream()), { headers });
}

export function refuseForm({ headers }: Request): void {
  if (headers.has("content-encoding") || headers.get("content-type")?.startsWith("multipart/")) {
    throw new UserError(415, "Send the file itself as the body, neither compressed nor in a form.");
  }
}

/** The body waits in a temporary file, since it is read twice and may not fit in memory. */
export async function receiveImport(request: Request): Promise<ImportReport | Response> {
  const query = parse(importQuerySchema, queryOf(request, ["column"]));
  refuseForm(request);
  const folder = await mkdtemp(join(tmpdir(), "steelyard-import-"));
  const path = join(folder, "upload");
  const discard = () => rm(folder, { recursive: true, force: true });
  await writeFile(path, chunksOf(request)).catch(async (error) => {
    await discard();
    throw error;
  });
  const work: Work = (onProgress) =>
    openAsBlob(path)
      .then((file) => importFile(file, query, onProgress))
      .finally(discard);
  return request.headers.get("accept")?.includes(NDJSON) ? streamEvents(work) : work();
}
