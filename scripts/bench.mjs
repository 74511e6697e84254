import { build, run } from "./steps.mjs";

await build();
run(
  "esbuild scripts/bench/main.ts --bundle --packages=external --platform=node --format=esm --log-level=error --outfile=dist/bench/main.js",
);
await import("../dist/bench/main.js");
