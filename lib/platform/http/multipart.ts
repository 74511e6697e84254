import { MIMEType } from "node:util";
import { tooLarge, UserError } from "@/lib/base/errors";
import { LIMITS } from "@/lib/base/limits";

export interface FormPart {
  name: string;
  /** Only for the part named "file". */
  fileName?: string;
  contentType: string;
  data: Buffer<ArrayBuffer>;
}

// In two steps, since one pattern would take quadratic time on a header with many names.
const FROM_NAME = /^content-disposition:.*?[; ]name=(.*)/im;
const NAME = /^(?:"(.*?)"(?=;|\s*$)|([^";\s]+))/;
const FILE_NAME = /; filename="([^"]*)"/;
const TYPE = /^content-type: *(.*)$/im;

const malformed = (cause: string) =>
  new UserError(400, `The body is not valid multipart: ${cause}.`);

function boundaryOf(contentType: string): string {
  const boundary =
    /^multipart\/form-data\s*;/i.test(contentType) &&
    new MIMEType(contentType).params.get("boundary");
  if (!boundary) throw malformed("its Content-Type must be multipart/form-data with a boundary");
  return boundary;
}

/**
 * Cuts a body at its boundaries. `Request.formData` changes the bytes of parts that name no file,
 * as the SDKs' do, and a streaming parser takes a third of an ingest's time for its streams.
 */
export function splitMultipart(body: Buffer<ArrayBuffer>, contentType: string): FormPart[] {
  const delimiter = Buffer.from(`\r\n--${boundaryOf(contentType)}`);
  const parts: FormPart[] = [];
  const first = body.indexOf(delimiter.subarray(2));
  if (first < 0) throw malformed("its boundary is missing");
  let start = first + delimiter.length - 2;
  while (body.toString("latin1", start, start + 2) !== "--") {
    const end = body.indexOf(delimiter, start);
    if (end < 0) throw malformed("it ends early");
    const headersEnd = body.indexOf("\r\n\r\n", start);
    if (headersEnd < 0 || headersEnd > end) throw malformed("a part has no end of headers");
    if (headersEnd - start > LIMITS.partHeaderBytes) {
      throw tooLarge(`A part's headers may hold at most ${LIMITS.partHeaderBytes} bytes.`);
    }
    if (parts.length === LIMITS.itemsPerRequest) {
      throw tooLarge(`A request may hold at most ${parts.length.toLocaleString("en-US")} parts.`);
    }
    const headers = body.toString("utf8", start, headersEnd);
    const [, quoted, bare] = NAME.exec(FROM_NAME.exec(headers)?.[1] ?? "") ?? [];
    parts.push({
      name: quoted ?? bare ?? "",
      ...(quoted === "file" && { fileName: FILE_NAME.exec(headers)?.[1] }),
      contentType: TYPE.exec(headers)?.[1] ?? "text/plain",
      data: body.subarray(headersEnd + 4, end),
    });
    start = end + delimiter.length;
  }
  return parts;
}
