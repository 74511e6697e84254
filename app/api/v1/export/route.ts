import { exportRuns, exportSchema } from "@/lib/export/export-runs";
import { read } from "@/lib/http/route";

export const GET = read(exportSchema, exportRuns);
