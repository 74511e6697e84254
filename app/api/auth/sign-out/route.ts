import { signOut } from "@/lib/access/sign-in";
import { route } from "@/lib/http/route";

export const POST = route((request) => signOut(request.headers));
