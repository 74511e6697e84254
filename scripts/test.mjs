import { build, install, run } from "./steps.mjs";

await install();
run("biome check");
run("tsc");
run("vitest run");
await build();
run("playwright test");
