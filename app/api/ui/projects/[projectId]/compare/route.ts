import { compareGroups } from "@/lib/features/compare/groups";
import { groupsSchema } from "@/lib/features/compare/schema";
import { read } from "@/lib/platform/routes/route";

export const GET = read(groupsSchema, compareGroups);
