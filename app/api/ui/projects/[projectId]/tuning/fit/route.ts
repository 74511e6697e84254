import { read } from "@/lib/http/route";
import { fitWeights } from "@/lib/tuning/fit";
import { fitSchema } from "@/lib/tuning/schema";

export const GET = read(fitSchema, fitWeights);
