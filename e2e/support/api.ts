import { randomUUID } from "node:crypto";
import { type APIRequestContext, expect } from "@playwright/test";

export type TestProject = { id: string; name: string; url: string };

/** Any LangSmith run field, plus `scores`, which is sent as feedback on the run. */
export type TestRun = Record<string, unknown> & {
  id?: string;
  start_time?: string;
  scores?: Record<string, number>;
};

/** Sets up data the way an application would, through /api/v1. */
export function createApi(request: APIRequestContext) {
  async function post(path: string, data: unknown) {
    const response = await request.post(`/api/v1${path}`, { data });
    const body = await response.text();
    expect(response.ok(), `POST ${path} answered ${response.status()}: ${body}`).toBe(true);
    return body ? JSON.parse(body) : undefined;
  }

  async function createProject(label = "project"): Promise<TestProject> {
    const name = `${label} ${randomUUID().slice(0, 8)}`;
    const { id } = await post("/sessions", { name });
    return { id, name, url: `/projects/${id}` };
  }

  const sendFeedback = (runId: string, key: string, score: number | null, fields = {}) =>
    post("/feedback", { id: randomUUID(), run_id: runId, key, score, ...fields });

  /** Returns the runs' ids. By default each is a finished trace, a minute older than the last. */
  async function sendRuns(project: TestProject, runs: TestRun[]) {
    const now = Date.now();
    const complete = runs.map(({ scores, ...run }, index) => {
      const id = run.id ?? randomUUID();
      const start = run.start_time ? Date.parse(run.start_time) : now - (index + 1) * 60_000;
      return {
        id,
        trace_id: run.parent_run_id ?? id,
        session_name: project.name,
        name: `run ${index + 1}`,
        run_type: "chain",
        start_time: new Date(start).toISOString(),
        end_time: new Date(start + 1000).toISOString(),
        inputs: { question: `Question ${index + 1}` },
        outputs: { answer: `Answer ${index + 1}` },
        ...run,
      };
    });
    await post("/runs/batch", { post: complete });
    for (const [index, { id }] of complete.entries()) {
      for (const [key, score] of Object.entries(runs[index].scores ?? {})) {
        await sendFeedback(id, key, score);
      }
    }
    return complete.map(({ id }) => id);
  }

  /** `weights` maps each part's key to its weight. */
  const createComposite = (
    project: TestProject,
    name: string,
    weights: Record<string, number>,
    aggregation: "avg" | "sum" = "avg",
  ) =>
    post("/feedback/formulas", {
      session_id: project.id,
      feedback_key: name,
      aggregation_type: aggregation,
      formula_parts: Object.entries(weights).map(([key, weight]) => ({
        part_type: "weighted_key",
        key,
        weight,
      })),
    });

  return { post, createProject, sendRuns, sendFeedback, createComposite };
}
