// To prepare a git dependency, npm runs `npm install` in a temporary clone. Under `npm install -g`
// that inner install is global too: it swaps the folder that the outer one is filling for a link
// to the clone, which is about to be deleted. The user would be left with no command.
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, NPM_INSTALL, run } from "./steps.mjs";

const { _PACOTE_NO_PREPARE_, npm_config_global_prefix = "" } = process.env;
const target = join(npm_config_global_prefix, "lib/node_modules/steelyard");

export const isLinkedByMistake = () =>
  Boolean(_PACOTE_NO_PREPARE_) && existsSync(target) && realpathSync(target) === process.cwd();

/** Puts a real folder back, with the dependencies that the outer install believes are there. */
export async function buildAndRestoreFolder() {
  const clear = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  rmSync(target);
  mkdirSync(target, { recursive: true });
  clear("node_modules");
  await build();

  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  clear(join(target, "node_modules"));
  writeFileSync(join(target, "package.json"), JSON.stringify({ dependencies }));
  run(`${NPM_INSTALL} --prefix "$TARGET"`, { TARGET: target });
}
