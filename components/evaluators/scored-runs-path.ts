import { joinConditions } from "@/lib/filters/conditions";
import { printFilter } from "@/lib/filters/print";
import { projectPath } from "@/lib/projects/paths";

/** Every run that has the score, at any depth, so that the count matches the evaluator's. */
export function scoredRunsPath(projectId: string, key: string) {
  const scored = joinConditions([{ kind: "score", key, test: "has" }]);
  const filter = scored ? printFilter(scored) : "";
  return `${projectPath(projectId)}?${new URLSearchParams({ scope: "runs", filter, chart: key })}`;
}
