import { read } from "@/lib/http/route";
import { turnPageSchema } from "@/lib/threads/schema";
import { listTurns } from "@/lib/threads/turns";

export const GET = read(turnPageSchema, listTurns);
