import { read } from "@/lib/http/route";
import { listThreads } from "@/lib/threads/list";
import { threadPageSchema } from "@/lib/threads/schema";

const PATIENCE = 700;

export const GET = read(threadPageSchema, ({ filter, ...query }) =>
  listThreads({ ...query, filters: [filter], patience: PATIENCE }),
);
