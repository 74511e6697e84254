import { read } from "@/lib/platform/routes/route";
import { diffQuerySchema, readDiff } from "@/lib/wire/langsmith/datasets/versions";

export const GET = read(diffQuerySchema, readDiff);
