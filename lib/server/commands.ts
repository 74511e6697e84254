import type { Commands } from "./control";

/** What a terminal may ask of the database, through `runCommand`, whether or not a server runs. */
export const COMMANDS = {} satisfies Commands;
