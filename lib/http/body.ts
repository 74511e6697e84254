import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Decompress } from "fzstd";
import { isUserError, tooLarge, UserError } from "@/lib/errors";
import { readJson } from "@/lib/json/read";
import { LIMITS } from "@/lib/limits";

const overLimit = (limit: number) =>
  tooLarge(`A request may hold at most ${limit / 2 ** 20} MB, before and after decompression.`);

/** Gathers chunks, and throws as soon as they pass the limit. */
function collector(limit: number) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  return {
    add(chunk: Uint8Array) {
      size += chunk.length;
      if (size > limit) throw overLimit(limit);
      chunks.push(chunk);
    },
    bytes: () => Buffer.concat(chunks),
  };
}

async function decompress(
  body: Buffer,
  encoding: string,
  limit: number,
): Promise<Buffer<ArrayBuffer>> {
  try {
    if (encoding === "gzip") return await promisify(gunzip)(body, { maxOutputLength: limit });
    const output = collector(limit);
    new Decompress(output.add).push(body, true);
    return output.bytes();
  } catch (error) {
    if (isUserError(error)) throw error;
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") throw overLimit(limit);
    throw new UserError(400, `The body is not valid ${encoding}.`);
  }
}

export async function readBody(request: Request, limit: number): Promise<Buffer<ArrayBuffer>> {
  const encoding = request.headers.get("content-encoding")?.toLowerCase() || "identity";
  if (!["identity", "gzip", "zstd"].includes(encoding)) {
    throw new UserError(415, `Content-Encoding ${encoding} is not supported. Use gzip or zstd.`);
  }
  if (Number(request.headers.get("content-length")) > limit) throw overLimit(limit);
  const body = collector(limit);
  await request.body?.pipeTo(new WritableStream({ write: body.add }), { preventCancel: true });
  return encoding === "identity" ? body.bytes() : decompress(body.bytes(), encoding, limit);
}

export const readText = async (request: Request, limit: number = LIMITS.smallRequestBytes) =>
  new TextDecoder().decode(await readBody(request, limit));

export const readJsonBody = async (request: Request) => readJson(await readText(request)).value;
