import { readOverview } from "@/lib/explain/overview";
import { overviewSchema } from "@/lib/explain/schema";
import { read } from "@/lib/http/route";

export const GET = read(overviewSchema, readOverview);
