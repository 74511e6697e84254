import { Command, Option } from "commander";
import { StartupError } from "@/lib/base/startup-error";
import { description, version } from "@/package.json";
import { addCheck } from "./check";
import { addConfig } from "./config";
import { DATA_COMMANDS } from "./data-commands";
import { importCommand } from "./import";
import { importsCommand, undoImportCommand } from "./imports";
import { readOptions, SERVER_FLAGS } from "./options";
import { addResetPassword } from "./reset-password";
import { start } from "./start";

const program = new Command("steelyard")
  .description(description)
  .version(version)
  .enablePositionalOptions()
  .addOption(new Option("--dev").hideHelp())
  .addHelpText("after", "\nEach option can also be a variable, such as STEELYARD_DATA_DIR.")
  .configureOutput({
    // A mistyped option is quoted with its value, which may be a URL with a password.
    outputError: (message, write) =>
      write(
        `${message
          .replace(/:\/\/.*/, "://…")
          .trim()
          .replaceAll("\n", " ")}\n`,
      ),
  })
  .action((flags) => start(readOptions(flags, process.env)));
for (const flag of SERVER_FLAGS) program.addOption(flag);
for (const command of [importCommand, importsCommand, undoImportCommand, ...DATA_COMMANDS])
  program.addCommand(command.copyInheritedSettings(program));
addConfig(program);
addCheck(program);
addResetPassword(program);

try {
  await program.parseAsync();
  process.exit(0);
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exit(1);
}
