import { join } from "@/lib/access/join";
import { readForm } from "@/lib/access/read-form";
import { joinSchema } from "@/lib/access/schema";
import { route } from "@/lib/http/route";

export const POST = route(async (request) => join(await readForm(joinSchema, request)));
