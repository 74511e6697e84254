import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), "steelyard-e2e-"));

// A developer's own settings must never point a test at their real data.
// Playwright forces colour on its workers, which makes Node warn when NO_COLOR is also set.
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(STEELYARD_|FORCE_COLOR$)/.test(name)),
);

/** Runs the built `steelyard` command. */
export function launch(args: string[], env: Record<string, string> = {}, cli = "dist/cli.js") {
  const child = spawn(process.execPath, [resolve(cli), ...args], {
    env: { ...inherited, ...env } as NodeJS.ProcessEnv,
    cwd: tmpdir(),
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const exited = new Promise<typeof output & { code: number | null }>((done) =>
    child.once("close", (code) => done({ code, ...output })),
  );
  const ready = () =>
    new Promise<string>((done, fail) => {
      const look = () => {
        const origin = output.stdout.match(/ready at (\S+)\n/)?.[1];
        if (origin) done(origin);
      };
      child.stdout.on("data", look);
      look();
      void exited.then(() => fail(new Error(`Steelyard did not start: ${output.stderr}`)));
    });
  const stop = (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return exited;
  };
  return { child, ready, exited, stop };
}
