import { read } from "@/lib/http/route";
import { listRuns } from "@/lib/runs/list";
import { runPageSchema } from "@/lib/runs/schema";

export const GET = read(runPageSchema, listRuns);
