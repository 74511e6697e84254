import { db } from "@/lib/db/client";
import { notFound } from "@/lib/errors";
import { storable } from "@/lib/text";

// These cannot carry script. Anything else, SVG and HTML included, is only offered as a download.
const SAFE_TO_SHOW = /^(image\/(png|jpeg|gif|webp|avif)|(audio|video)\/[\w.-]+)$/;

export const attachmentPath = (runId: string, name: string) =>
  `/api/v1/runs/${runId}/attachment?name=${encodeURIComponent(name)}`;

export async function serveAttachment(runId: string, name: string): Promise<Response> {
  const attachment = await db().attachment.findUnique({
    where: { runId_name: { runId, name: storable(name) } },
  });
  if (!attachment) throw notFound(`Attachment ${name}`);
  const inline = SAFE_TO_SHOW.test(attachment.contentType);
  const filename = encodeURIComponent(attachment.name).replace(
    /['()*]/g,
    (char) => `%${char.charCodeAt(0).toString(16)}`,
  );
  return new Response(attachment.data, {
    headers: {
      "content-type": inline ? attachment.contentType : "application/octet-stream",
      "content-disposition": `${inline ? "inline" : "attachment"}; filename*=UTF-8''${filename}`,
      "content-security-policy": "sandbox; default-src 'none'",
    },
  });
}
