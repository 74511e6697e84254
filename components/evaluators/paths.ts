import type { LogState } from "@/lib/evaluations/outcome";
import { projectPath } from "@/lib/projects/paths";

export const evaluatorsPath = (projectId: string, params: Record<string, string>) =>
  `${projectPath(projectId)}/evaluators?${new URLSearchParams(params)}`;

export const logsPath = (projectId: string, id: string, state?: LogState) =>
  evaluatorsPath(projectId, { logs: id, ...(state && { state }) });
