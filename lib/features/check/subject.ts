import { invalid, notFound } from "@/lib/base/errors";
import { fromMicros, type Instant, toInstant, toMicros } from "@/lib/base/time/instant";
import type { Period } from "@/lib/base/time/range";
import { listEvaluators } from "@/lib/features/evaluators/read";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { type Sql, sql } from "@/lib/platform/db/sql";
import type { Filter } from "@/lib/query/filters/tree";
import { findProjectByIdOrName } from "@/lib/query/projects/read";
import type { Project } from "@/lib/query/projects/schema";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import { runsIn, selectRuns } from "@/lib/query/selection/in-copy";
import type { Scope } from "@/lib/query/selection/schema";
import { type CheckQuery, hasBaseline, secondsOf } from "./schema";

/** The traces that a check is about, or those of its baseline. */
export interface Subject {
  project: Project;
  period: Period;
  filter?: Filter;
  began: Instant;
  evaluators: OnlineEvaluator[];
}

async function getByNameOrId(text: string): Promise<Project> {
  const project = await findProjectByIdOrName(text);
  if (!project || project.kind === "dataset") throw notFound(`The project or experiment "${text}"`);
  return project;
}

function timeOf(moment: string | undefined, began: Instant): Instant | undefined {
  if (moment === undefined || moment === "all") return undefined;
  const age = secondsOf(moment);
  return age === undefined
    ? toInstant(moment)
    : fromMicros(Math.max(0, toMicros(began) - age * 1e6));
}

async function subjectOf(
  project: Project,
  filter: Filter | undefined,
  period: Period,
  began: Instant,
) {
  return { project, filter, period, began, evaluators: await listEvaluators(project.id) };
}

/** A baseline is the same traces but for what the query says of it. Its own period ends where theirs starts. */
export async function subjectsOf(query: CheckQuery, began: Instant): Promise<[Subject, Subject?]> {
  const { since, until, baseline_since, baseline_until } = query;
  const periodIn = (
    { kind }: Project,
    start = kind === "experiment" ? "all" : "1d",
    end?: string,
  ) => ({
    from: timeOf(start, began),
    to: timeOf(end, began),
  });
  const project = await getByNameOrId(query.project);
  const own = await subjectOf(project, query.filter, periodIn(project, since, until), began);
  if (!hasBaseline(query)) return [own];

  const other = query.baseline ? await getByNameOrId(query.baseline) : project;
  const period = baseline_since
    ? periodIn(other, baseline_since, baseline_until ?? own.period.from)
    : periodIn(other, since, baseline_until ?? until);
  if (other.kind !== project.kind)
    throw invalid("baseline", "An experiment and a project cannot be compared with each other.");
  return [own, await subjectOf(other, query.baseline_filter ?? query.filter, period, began)];
}

/** A subject as the copy has it now. */
export interface Selected extends Subject {
  book: Scorebook;
  /** `FROM heads r WHERE …` */
  traces: Sql;
}

export async function select(subject: Subject): Promise<Selected> {
  const { project, period, filter, began } = subject;
  const book = await loadScorebook(project.id);
  const all = await selectRuns({ projectId: project.id, scope: "traces", ...period, filter }, book);
  return { ...subject, book, traces: sql`${all} AND r.received_at <= ${began}::timestamptz` };
}

export const inTraces = (traces: Sql) => sql`r.trace_id IN (SELECT r.trace_id ${traces})`;

/** Its heads, or all the runs of its traces. */
export const runsOf = ({ project, traces }: Selected, scope: Scope) =>
  scope === "traces" ? traces : runsIn({ projectId: project.id, scope }, inTraces(traces));
