import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { Command } from "commander";
import { withContext } from "@/lib/base/diff-lines";
import { UserError } from "@/lib/base/errors";
import { StartupError } from "@/lib/base/startup-error";
import { projectPath } from "@/lib/query/projects/paths";
import {
  type ApplyReport,
  type Change,
  describeItem,
  describeProblem,
  type Problem,
} from "@/lib/wire/config/report";
import {
  explainFailure,
  fetchServer,
  originOf,
  print,
  printable,
  type ServerFlags,
  serverCommand,
} from "./server-client";

type Flags = ServerFlags & { project: string; dryRun?: true; prune?: true };

const SIGNS = { kept: " ", added: "+", removed: "-", skipped: " " };
const ACTIONS = { create: "Create", update: "Update", delete: "Delete" };

/** The reply's text, or the problems with a file. */
async function send(origin: string, query: Record<string, string>, init?: RequestInit) {
  try {
    const response = await fetchServer(`${origin}/api/v1/config?${new URLSearchParams(query)}`, {
      ...init,
      headers: { "content-type": "application/yaml" },
    });
    if (response.ok) return await response.text();
    const { detail, problems } = await response.json();
    if (!problems) throw new UserError(response.status, String(detail));
    return problems as Problem[];
  } catch (error) {
    return explainFailure(origin, error);
  }
}

const describeChange = (change: Change) => [
  `${ACTIONS[change.action]} ${describeItem(change)}`,
  ...withContext(change.diff).map(({ change, text }) => `${SIGNS[change]} ${text}`),
  "",
];

function describe(report: ApplyReport, origin: string): string[] {
  const { project, changes, kept, warnings, dry_run } = report;
  const count = (action: Change["action"]) => changes.filter((c) => c.action === action).length;
  const [created, updated, deleted] = [count("create"), count("update"), count("delete")];
  const summary = dry_run
    ? `Dry run: ${created} to create, ${updated} to update, ${deleted} to delete. Nothing was changed.`
    : `${created} created, ${updated} updated, ${deleted} deleted.`;
  return [
    ...(project.is_new ? [`Create project “${project.name}”`, ""] : []),
    ...changes.flatMap(describeChange),
    ...kept.map((item) => `Not in the file, and kept without --prune: ${describeItem(item)}`),
    ...warnings.map((item) => `Warning: ${describeItem(item)}: ${item.message}`),
    changes.length > 0 ? summary : "No changes.",
    ...(project.id ? [`${origin}${projectPath(project.id)}/evaluators`] : []),
  ];
}

async function apply(path: string, flags: Flags): Promise<void> {
  const origin = originOf(flags);
  const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path)).catch(() => {
    throw new StartupError(`${path} is not a file that can be read.`);
  });
  const query = { project: flags.project, dry_run: `${!!flags.dryRun}`, prune: `${!!flags.prune}` };
  const reply = await send(origin, query, { method: "POST", body: new Uint8Array(bytes) });
  if (typeof reply !== "string") {
    const file = path === "-" ? "Standard input" : path;
    const lines = reply.map((problem) =>
      printable(
        `${file}${problem.line ? `, line ${problem.line}` : ""}: ${describeProblem(problem)}`,
      ),
    );
    throw new StartupError([...lines, "Nothing was changed."].join("\n"));
  }
  await print(`${describe(JSON.parse(reply), origin).map(printable).join("\n")}\n`);
}

const subcommands = [
  serverCommand("export")
    .description("print a project's definitions as YAML")
    .requiredOption("--project <name>", "its name or id")
    .action(async (flags: Flags) => {
      await print(`${await send(originOf(flags), { project: flags.project })}`);
    }),
  serverCommand("apply")
    .description("make a project's definitions those of a file")
    .argument("<file>", "YAML, or - for standard input")
    .requiredOption("--project <name>", "its name or id; created if needed")
    .option("--dry-run", "show the changes, and make none")
    .option("--prune", "also delete what the file lacks")
    .action(apply),
  new Command("schema").description("print the file's JSON Schema").action(async () => {
    const { configJsonSchema } = await import("@/lib/wire/config/shape");
    await print(`${JSON.stringify(configJsonSchema(), null, 2)}\n`);
  }),
];

export function addConfig(program: Command): void {
  const config = program
    .command("config")
    .description("keep composites, evaluators, queues, alerts, views and dashboards in a file");
  for (const command of subcommands) config.addCommand(command.copyInheritedSettings(program));
}
