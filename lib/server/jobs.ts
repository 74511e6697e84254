import { createUpkeep } from "@/lib/db/embedded/upkeep";
import { tidy } from "@/lib/upkeep/tidy";
import type { Job } from "./worker";

export function backgroundJobs({ embedded }: { embedded: boolean }): Job[] {
  const jobs: Job[] = [{ name: "tidy", everyMs: 60_000, run: () => tidy() }];
  if (embedded) jobs.push({ name: "database upkeep", everyMs: 2000, run: createUpkeep() });
  return jobs;
}
