"use server";

import { z } from "zod";
import { deleteAlert, pauseAlert, saveAlert } from "@/lib/alerts/save";
import { alertRefSchema, alertSchema } from "@/lib/alerts/schema";
import { sendTest } from "@/lib/alerts/send-test";
import { action } from "@/lib/http/action";

export const saveAlertAction = action(alertSchema, saveAlert);

export const testAlertAction = action(alertSchema, sendTest);

export const pauseAlertAction = action(
  alertRefSchema.extend({ paused: z.boolean() }),
  ({ paused, ...ref }) => pauseAlert(ref, paused),
);

export const deleteAlertAction = action(alertRefSchema, deleteAlert);
