import { execFile } from "node:child_process";

/** Samples the resident megabytes of the server and its children. */
export function watchMemory(pid: number, everyMs = 2000) {
  const samples: number[] = [];
  const sample = () =>
    execFile("ps", ["-Ao", "pid=,ppid=,rss="], (_, table) => {
      const own = table
        .split("\n")
        .map((line) => line.trim().split(/\s+/).map(Number))
        .filter(([id, parent]) => id === pid || parent === pid);
      samples.push(Math.round(own.reduce((total, [, , size = 0]) => total + size, 0) / 1024));
    });
  sample();
  const timer = setInterval(sample, everyMs).unref();
  return {
    stop() {
      clearInterval(timer);
      return samples;
    },
  };
}
