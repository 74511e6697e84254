"use server";

import { z } from "zod";
import { action } from "@/lib/http/action";
import { uuidSchema } from "@/lib/ids";
import { deleteTraces } from "@/lib/runs/delete";

export const deleteTracesAction = action(
  z.object({ projectId: uuidSchema, traceIds: z.array(uuidSchema).min(1) }),
  ({ projectId, traceIds }) => deleteTraces(projectId, traceIds),
);
