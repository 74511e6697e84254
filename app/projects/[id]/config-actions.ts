"use server";

import { action } from "@/lib/platform/routes/action";
import { copySchema, copyToProject } from "@/lib/wire/config/copy";

export const copyToProjectAction = action(copySchema, copyToProject);
