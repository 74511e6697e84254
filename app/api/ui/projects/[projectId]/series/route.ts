import { seriesSchema } from "@/lib/charts/schema";
import { readSeries } from "@/lib/charts/series";
import { read } from "@/lib/http/route";

export const GET = read(seriesSchema, readSeries);
