import { z } from "zod";
import { read } from "@/lib/http/route";
import { uuidSchema } from "@/lib/ids";
import { serveAttachment } from "@/lib/runs/attachments";

export const GET = read(z.object({ id: uuidSchema, name: z.string() }), ({ id, name }) =>
  serveAttachment(id, name),
);
