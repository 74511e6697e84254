"use server";

import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { deleteDestination, saveDestination, setAllowed } from "@/lib/features/alerts/destinations";
import { deleteAlert, pauseAlert, saveAlert } from "@/lib/features/alerts/save";
import { alertRefSchema, alertSchema, destinationSchema } from "@/lib/features/alerts/schema";
import { sendTest } from "@/lib/features/alerts/send-test";
import { action } from "@/lib/platform/routes/action";

export const saveAlertAction = action(alertSchema, (input) => saveAlert(input));

export const testAlertAction = action(alertSchema, sendTest);

export const pauseAlertAction = action(
  alertRefSchema.extend({ paused: z.boolean() }),
  ({ paused, ...ref }) => pauseAlert(ref, paused),
);

export const deleteAlertAction = action(alertRefSchema, deleteAlert);

export const saveDestinationAction = action(destinationSchema, saveDestination, "admin");

export const allowDestinationAction = action(
  z.object({ id: uuidSchema, projectId: uuidSchema, isAllowed: z.boolean() }),
  ({ id, projectId, isAllowed }) => setAllowed(id, projectId, isAllowed),
  "admin",
);

export const deleteDestinationAction = action(uuidSchema, deleteDestination, "admin");
