import { MIMEType } from "node:util";
import { UserError } from "@/lib/errors";

export interface FormPart {
  name: string;
  contentType: string;
  data: Buffer<ArrayBuffer>;
}

const NAME = /^content-disposition:.*?[; ]name=(?:"(.*?)"(?=;|\s*$)|([^";\s]+))/im;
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
    const headers = body.toString("utf8", start, headersEnd);
    const [, quoted, bare] = NAME.exec(headers) ?? [];
    parts.push({
      name: quoted ?? bare ?? "",
      contentType: TYPE.exec(headers)?.[1] ?? "text/plain",
      data: body.subarray(headersEnd + 4, end),
    });
    start = end + delimiter.length;
  }
  return parts;
}
