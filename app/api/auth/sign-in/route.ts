import { readForm } from "@/lib/access/read-form";
import { signInSchema } from "@/lib/access/schema";
import { signIn } from "@/lib/access/sign-in";
import { route } from "@/lib/http/route";

export const POST = route(async (request) => signIn(await readForm(signInSchema, request)));
