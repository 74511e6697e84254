import { readChange } from "@/lib/explain/change";
import { changeSchema } from "@/lib/explain/schema";
import { read } from "@/lib/http/route";

export const GET = read(changeSchema, readChange);
