import { orNull } from "@/lib/errors";
import { route } from "@/lib/http/route";
import { getTraceOfRun } from "@/lib/runs/trace";

export const GET = route<{ id: string }>((_, { id }) => orNull(getTraceOfRun(id)));
