import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { read } from "@/lib/platform/routes/route";
import { getDataset } from "@/lib/query/datasets/read";

export const GET = read(z.object({ id: uuidSchema }), ({ id }) => getDataset(id));
