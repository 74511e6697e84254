import { join, resolve } from "node:path";
import type { Command } from "commander";
import { backUp } from "@/lib/backup/backup";
import { restore } from "@/lib/backup/restore";
import type { Place } from "@/lib/db/open";
import { readOptions } from "./options";
import { enterPackage } from "./package-root";

const count = (rows: number) => `${rows.toLocaleString("en-US")} rows`;

const keyOf = ({ dataDir }: Place) =>
  process.env.STEELYARD_SECRET_KEY ? "STEELYARD_SECRET_KEY" : join(dataDir, "secret.key");

export function addDataCommands(program: Command): void {
  /** Paths are resolved first, since they are relative to where the command was typed. */
  const withFile =
    (run: (place: Place, file: string) => Promise<string>) => async (path: string) => {
      const [place, file] = [readOptions(program.opts(), process.env), resolve(path)];
      enterPackage();
      console.log(await run(place, file));
    };

  program
    .command("backup <file>")
    .description("write everything to a new file, also while serving")
    .action(
      withFile(
        async (place, file) =>
          `Backed up ${count(await backUp(place, file))} to ${file}.\n` +
          `The encryption key is not in it. Keep a copy of ${keyOf(place)}, if you have one.`,
      ),
    );

  program
    .command("restore <file>")
    .description("fill an empty database from a backup")
    .action(
      withFile(
        async (place, file) =>
          `Restored ${count(await restore(place, file))}.\n` +
          `Saved model keys and webhooks need the old encryption key in ${keyOf(place)}.`,
      ),
    );
}
