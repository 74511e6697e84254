import { invalid } from "@/lib/base/errors";
import { variablesOf } from "./prompt";
import type { Judge, Variable } from "./schema";

/** Where a path may begin. */
export const RUN_FIELDS = new Set(
  `question answer context reference example
  id name run_type status start_time end_time first_token_time session_id
  trace_id thread_id parent_run_id parent_run_ids dotted_order reference_example_id tags inputs outputs
  error extra events serialized prompt_tokens completion_tokens total_tokens feedback_stats app_path
  prompt_cost completion_cost total_cost direct_child_run_ids child_run_ids s3_urls`.split(/\s+/),
);

const THREAD_FIELDS = ["transcript", "turns"];

/** `a[0]["b"]` as `a.0.b`. */
export const dotted = (path: string) =>
  path.replace(/\[(?:(-?\d+)|"([^"]*)"|'([^']*)')\]/g, ".$1$2$3");

function isPath(path: string, scope?: string): boolean {
  const [field = "", ...rest] = dotted(path).split(".");
  if (THREAD_FIELDS.includes(field)) return scope === "threads";
  return RUN_FIELDS.has(field) && (field !== "context" || rest.length === 0);
}

type Template = Pick<Judge, "prompt" | "variables"> & { scope?: string };

const whyStray = ({ name, path }: Variable) =>
  isPath(path, "threads")
    ? `{{${name}}} cannot be filled in, since only a thread has “${path}”. Score threads, or take it out of the prompt.`
    : `{{${name}}} cannot be filled in, since runs have no “${path}”. Give it a path such as answer or inputs.topic, or take it out of the prompt.`;

/** Refuses a prompt with a variable that no run could fill. */
export function checkVariables({ prompt, variables, scope }: Template): void {
  const stray = variablesOf(prompt, variables).find(({ path }) => !isPath(path, scope));
  if (!stray) return;
  const listed = variables.indexOf(stray);
  throw invalid(listed < 0 ? "prompt" : `variables.${listed}.path`, whyStray(stray));
}

const ONE_NAME = /^[\p{L}\p{N}_.-]+$/u;
const WANTS_MATERIAL =
  /^[#^/>&]|input|output|question|query|request|answer|response|reply|message|context|document|reference|expected|truth|example|rubric|criteria/i;

/** Words to the model, as in `{{your verdict}}`, and no gap that the judge would be blind without. */
const isWording = ({ name, path }: Variable) =>
  name === path && !isPath(path, "threads") && !ONE_NAME.test(name) && !WANTS_MATERIAL.test(name);

/** What a saved prompt reads, or why it cannot. One from before saves were checked may hold anything. */
export function variablesToFill({ prompt, variables, scope }: Template): Variable[] | string {
  const used = variablesOf(prompt, variables).filter((variable) => !isWording(variable));
  const stray = used.find(({ path }) => !isPath(path, scope));
  return stray ? whyStray(stray) : used;
}
