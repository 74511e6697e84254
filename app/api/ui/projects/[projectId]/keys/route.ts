import { listKeysWithExpected } from "@/lib/evaluators/keys";
import { read } from "@/lib/http/route";
import { projectIdSchema } from "@/lib/projects/schema";

export const GET = read(projectIdSchema, ({ projectId }) => listKeysWithExpected(projectId));
