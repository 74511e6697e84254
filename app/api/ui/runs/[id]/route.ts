import { orNull } from "@/lib/errors";
import { route } from "@/lib/http/route";
import { getRunDetail } from "@/lib/runs/detail";

export const GET = route<{ id: string }>((_, { id }) => orNull(getRunDetail(id)));
