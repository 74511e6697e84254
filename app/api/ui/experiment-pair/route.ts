import { compareExperiments } from "@/lib/features/compare/experiments/compare";
import { pairSchema } from "@/lib/features/compare/experiments/schema";
import { read } from "@/lib/platform/routes/route";

export const GET = read(pairSchema, compareExperiments);
