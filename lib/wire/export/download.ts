import { describeFailure } from "@/lib/platform/http/failure";

const TYPES = { csv: "text/csv; charset=utf-8", jsonl: "application/x-ndjson" };

/** Reads on only as the caller takes what was sent, and stops when the caller hangs up. */
const toStream = (chunks: AsyncGenerator<string>) =>
  new ReadableStream<Uint8Array>({
    async pull(controller) {
      // A failure breaks the connection, so a file that is cut short never passes for a whole one.
      const { done, value } = await chunks
        .next()
        .catch((error) => Promise.reject(describeFailure(error)));
      if (done) controller.close();
      else controller.enqueue(Buffer.from(value));
    },
    cancel: async () => void (await chunks.return(undefined)),
  });

/** A reply that browsers save as a file, named after `name`. */
export function download(chunks: AsyncGenerator<string>, name: string, format: keyof typeof TYPES) {
  const stem = name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-").replace(/^-|-$/g, "") || "export";
  return new Response(toStream(chunks), {
    headers: {
      "content-type": TYPES[format],
      "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(stem)}.${format}`,
      "cache-control": "no-store",
    },
  });
}
