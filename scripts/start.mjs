import { build, compile, install } from "./steps.mjs";

if (process.argv.includes("--dev")) {
  await install();
  await compile();
} else {
  await build();
}
// npm has moved to the package's root, but a relative path means one from where it was typed.
process.chdir(process.env.INIT_CWD ?? ".");
await import("../dist/cli.js");
