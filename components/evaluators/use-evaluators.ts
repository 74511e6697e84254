import { fetchJson, projectApi } from "@/components/data/fetch-json";
import { viewerTimezone } from "@/components/data/timezone";
import { useLiveQuery } from "@/components/data/use-live-query";
import type { CompositeSummary } from "@/lib/composites/views";
import type { Evaluator } from "./kinds";

export const useEvaluators = (projectId: string) =>
  useLiveQuery(["evaluators", projectId], async (signal): Promise<Evaluator[]> => {
    const composites = await fetchJson<CompositeSummary[]>(projectApi(projectId, "composites"), {
      params: { timezone: viewerTimezone() },
      signal,
    });
    return composites.map((composite) => ({ kind: "composite", ...composite }));
  });
