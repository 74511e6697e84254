import { read } from "@/lib/platform/routes/route";
import { queryVersions, versionsQuerySchema } from "@/lib/wire/langsmith/datasets/versions";

export const GET = read(versionsQuerySchema, queryVersions);
