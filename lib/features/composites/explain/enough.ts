import { evidenceIn, type Moments, sumOf } from "@/lib/base/statistics/moments";

/** Fewer runs than this support no verdict. */
export const LEAST_RUNS = 10;

export const isEnough = (...groups: Moments[]) =>
  groups.every((group) => sumOf(group, evidenceIn(group)) >= LEAST_RUNS);
