import { createResetLink } from "@/lib/access/links";
import type { Commands } from "./control";
import { servedOrigin } from "./origin";

/** What a terminal may ask of the database, through `runCommand`, whether or not a server runs. */
export const COMMANDS = {
  resetPassword: async (email: string) => ({
    origin: servedOrigin(),
    path: await createResetLink(email),
  }),
} satisfies Commands;
