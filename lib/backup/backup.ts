import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { type Place, reachDatabase, requireDatabase } from "@/lib/db/open";
import { askServer } from "@/lib/server/control";
import { StartupError } from "@/lib/server/startup-error";
import { dump } from "./dump";

/** Writes all of the database to a new file, whether or not a server is using it. */
export async function backUp(place: Place, file: string): Promise<number> {
  if (existsSync(file)) throw new StartupError(`${file} already exists. Choose another name.`);
  requireDatabase(place);
  // A long read would stall the embedded database, so its server hands over a copy to read.
  const snapshot = place.databaseUrl
    ? undefined
    : await askServer<string>(place.dataDir, "snapshot");
  try {
    const { connection, stop } = await reachDatabase(
      snapshot ? { dataDir: snapshot.result } : place,
    );
    return await dump(connection, file).finally(stop);
  } finally {
    if (snapshot) await rm(snapshot.result, { recursive: true, force: true });
  }
}
