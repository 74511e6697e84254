import { read } from "@/lib/http/route";
import { attachmentQuerySchema } from "@/lib/langsmith/runs";
import { serveAttachment } from "@/lib/runs/attachments";

export const GET = read(attachmentQuerySchema, ({ id, name }) => serveAttachment(id, name));
