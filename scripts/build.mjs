import { buildAndRestoreFolder, isLinkedByMistake } from "./global-git-install.mjs";
import { build } from "./steps.mjs";

// npm prepares a package to pack it or install it from git, which needs the build. It also does so
// after a plain `npm install` inside a clone, which does not.
const { npm_command, npm_config_local_prefix } = process.env;
const isOwnInstall =
  ["install", "ci"].includes(npm_command) && npm_config_local_prefix === process.cwd();

if (isLinkedByMistake()) await buildAndRestoreFolder();
else if (!isOwnInstall) await build();
