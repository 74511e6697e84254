import { chartQuerySchema } from "@/lib/charts/schema";
import { readChart } from "@/lib/charts/series";
import { read } from "@/lib/http/route";

export const GET = read(chartQuerySchema, readChart);
