import { Busboy } from "@fastify/busboy";
import { UserError } from "@/lib/errors";

export interface FormPart {
  name: string;
  contentType: string;
  data: Buffer<ArrayBuffer>;
}

export async function splitMultipart(body: Buffer, contentType: string): Promise<FormPart[]> {
  const parts: (Omit<FormPart, "data"> & { chunks: Buffer[] })[] = [];
  try {
    await new Promise<void>((resolve, reject) => {
      // The SDKs name no file, and a part that is read as a field has its bytes changed.
      new Busboy({ headers: { "content-type": contentType }, isPartAFile: () => true })
        .on("file", (name, stream, _filename, _encoding, type) => {
          const chunks: Buffer[] = [];
          parts.push({ name: name ?? "", contentType: type, chunks });
          stream.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
        })
        .on("finish", resolve)
        .on("error", reject)
        .end(body);
    });
  } catch (error) {
    throw new UserError(400, `The body is not valid multipart: ${(error as Error).message}`);
  }
  return parts.map(({ chunks, ...part }) => ({ ...part, data: Buffer.concat(chunks) }));
}
