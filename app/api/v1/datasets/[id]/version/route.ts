import { read } from "@/lib/platform/routes/route";
import { readVersion, versionQuerySchema } from "@/lib/wire/langsmith/datasets/versions";

export const GET = read(versionQuerySchema, readVersion);
