"use server";

import { z } from "zod";
import { restoreVersion } from "@/lib/composites/versions";
import { action } from "@/lib/http/action";
import { uuidSchema } from "@/lib/ids";

export const restoreVersionAction = action(
  z.object({ id: uuidSchema, version: z.int() }),
  ({ id, version }) => restoreVersion(id, version),
);
