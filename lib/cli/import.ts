import { openAsBlob } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import { parse } from "node:path";
import { Command } from "commander";
import { isUserError } from "@/lib/errors";
import { formatOf, ROLES } from "@/lib/import/options";
import type { ImportReport, Progress } from "@/lib/import/report";
import { sendFile } from "@/lib/import/send";
import { summarise } from "@/lib/import/summary";
import { projectPath } from "@/lib/projects/paths";
import { StartupError } from "@/lib/server/startup-error";
import { readOptions } from "./options";

type Flags = Record<string, string | string[] | undefined> & { url?: string; port?: string };

const LISTED = 20;
const NEEDS_KEY =
  "The server refused the import. Set STEELYARD_API_KEY to a key that may read and write all projects.";

async function openFile(path: string): Promise<Blob> {
  const isFile = await access(path, constants.R_OK)
    .then(() => stat(path))
    .then(
      (found) => found.isFile(),
      () => false,
    );
  if (!isFile) throw new StartupError(`${path} is not a file that can be read.`);
  return openAsBlob(path);
}

function originOf({ url, port }: Flags): string {
  if (url === undefined)
    return `http://localhost:${readOptions(port ? { port } : {}, process.env).port}`;
  if (/^https?:\/\//.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new StartupError("--url must be an address such as http://localhost:3000.");
}

/** A terminal gets one line that changes, and a log gets a line for each tenth. */
function progressPrinter() {
  const { isTTY } = process.stderr;
  let last = "";
  return ({ stage, share }: Progress) => {
    const step = isTTY ? 1 : 10;
    const percent = Math.floor((share * 100) / step) * step;
    const text = `${stage === "reading" ? "Reading" : "Storing"} ${percent}%`;
    if (text !== last) process.stderr.write(isTTY ? `${text}\x1b[K\r` : `${text}\n`);
    last = text;
  };
}

function describe(report: ImportReport, origin: string): string {
  const { columns, notes, refused, refused_count: count, project } = report;
  const lines = [
    ...ROLES.flatMap((role) => {
      const names = columns.filter((column) => column.role === role).map(({ name }) => name);
      return names.length > 0 ? `${role}: ${names.join(", ")}` : [];
    }),
    ...notes,
    ...refused.slice(0, LISTED).map(({ line, reason }) => `Line ${line}: ${reason}`),
    ...(count > LISTED ? [`${count - LISTED} more were not stored.`] : []),
    summarise(report),
    origin + projectPath(project.id),
  ];
  // A file's text must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}

async function run(path: string, flags: Flags): Promise<void> {
  const { url: _, port: __, ...options } = flags;
  const origin = originOf(flags);
  const report = await sendFile({
    origin,
    apiKey: process.env.STEELYARD_API_KEY,
    file: await openFile(path),
    query: { project: parse(path).name, format: formatOf(path), ...options },
    onProgress: progressPrinter(),
  }).catch((error) => {
    if (isUserError(error) && [401, 403].includes(error.status)) throw new StartupError(NEEDS_KEY);
    throw new StartupError(
      isUserError(error)
        ? error.message
            .replace(/\p{Cc}/gu, " ")
            .replace(/(?<=\b[Ss]et )(decimal|dates|header|encoding)\b/g, "--$1")
        : `No Steelyard answers at ${origin}. Start it with "steelyard" in another terminal, or name its address with --url.`,
    );
  });
  console.log(describe(report, origin));
  if (report.refused_count > 0)
    throw new StartupError("Some of the file was not stored. See the lines above.");
}

export const importCommand = new Command("import")
  .description("import a CSV, JSON or JSONL file through the running server")
  .argument("<file>")
  .option("--project <name>", "created if needed (default: the file's name)")
  .option("--url <url>", "the server (default: http://localhost:3000)")
  .option("--port <number>", "the server's port on this machine")
  .option("--format <format>", "csv, json or jsonl (default: by the file's ending)")
  .option(
    "--column <name=role>",
    `repeatable; roles: ${ROLES.join(", ")}`,
    (next, all: string[] = []) => [...all, next],
  )
  .option("--decimal <mark>", "point or comma")
  .option("--dates <order>", "dmy, mdy or ymd")
  .option("--timezone <zone>", "for times that name none (default: UTC)")
  .option("--encoding <name>", "such as windows-1252 (default: utf-8)")
  .option("--delimiter <name>", "comma, semicolon, tab or pipe")
  .option("--header <line>", "the line that names the columns")
  .action(run);
