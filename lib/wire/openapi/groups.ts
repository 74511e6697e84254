import { CONFIG } from "./config";
import { DATASETS } from "./datasets";
import { EVALUATORS } from "./evaluators";
import { EXAMPLE_FILES } from "./example-files";
import type { Operations } from "./operation";
import { QUEUES } from "./queues";
import { COMPOSITES, FEEDBACK } from "./scoring";
import { FILES, OPENTELEMETRY, PROJECTS, RUNS, SENDING, SERVER } from "./tracing";
import { V2 } from "./v2";

export const GROUPS: Record<string, Operations> = {
  "Sending runs": SENDING,
  OpenTelemetry: OPENTELEMETRY,
  Runs: RUNS,
  Projects: PROJECTS,
  Feedback: FEEDBACK,
  Composites: COMPOSITES,
  Evaluators: EVALUATORS,
  "Review queues": QUEUES,
  Datasets: DATASETS,
  Files: { ...FILES, ...EXAMPLE_FILES },
  Config: CONFIG,
  "Version 2": V2,
  Server: SERVER,
};
