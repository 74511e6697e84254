import { runProgram } from "./steps.mjs";

await runProgram("faults");
