import { z } from "zod";
import { listVersions } from "@/lib/composites/versions";
import { read } from "@/lib/http/route";
import { uuidSchema } from "@/lib/ids";

export const GET = read(z.object({ compositeId: uuidSchema }), ({ compositeId }) =>
  listVersions(compositeId),
);
