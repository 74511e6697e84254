import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { readDraft } from "@/lib/features/datasets/add-runs";
import { read } from "@/lib/platform/routes/route";

export const GET = read(z.object({ id: uuidSchema }), ({ id }) => readDraft(id));
