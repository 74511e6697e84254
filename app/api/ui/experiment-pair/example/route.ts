import { readPairExample } from "@/lib/features/compare/experiments/rows";
import { pairExampleSchema } from "@/lib/features/compare/experiments/schema";
import { read } from "@/lib/platform/routes/route";

export const GET = read(pairExampleSchema, readPairExample);
