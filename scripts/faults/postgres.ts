import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { childrenOf, haveEnded, killAll, until } from "./processes";

/** The throwaway server of scripts/with-postgres.sh. No other is ever killed. */
export function throwawayPostgres() {
  const { STEELYARD_TEST_DATABASE_URL: url, THROWAWAY_POSTGRES_FOLDER: folder } = process.env;
  if (!url || !folder) return undefined;
  const files = join(folder, "data");
  const pidFile = join(files, "postmaster.pid");
  return {
    url,
    files,
    async kill() {
      const pid = Number.parseInt(readFileSync(pidFile, "utf8"), 10);
      // Paused first, so that it starts no process that the list would miss.
      process.kill(pid, "SIGSTOP");
      const pids = [...childrenOf(pid), pid];
      killAll(pids);
      await until("PostgreSQL has ended", () => haveEnded(pids));
      // PostgreSQL takes an unreaped process for a running one.
      for (const lock of [pidFile, join(folder, ".s.PGSQL.5432.lock")]) rmSync(lock);
    },
    start: () => void execFileSync(join(folder, "start"), { stdio: "inherit" }),
  };
}
