// Only types, so that a page learns what a route answers and loads nothing of the server.

/** The routes that pages read. */
interface Routes {
  "/api/ui/api-keys/projects": typeof import("./ui/api-keys/projects/route");
  "/api/ui/api-keys": typeof import("./ui/api-keys/route");
  "/api/ui/connections": typeof import("./ui/connections/route");
  "/api/ui/dashboards/[id]": typeof import("./ui/dashboards/[id]/route");
  "/api/ui/dashboards": typeof import("./ui/dashboards/route");
  "/api/ui/datasets/[id]/examples/[exampleId]": typeof import("./ui/datasets/[id]/examples/[exampleId]/route");
  "/api/ui/datasets/[id]/examples": typeof import("./ui/datasets/[id]/examples/route");
  "/api/ui/datasets/[id]/experiments": typeof import("./ui/datasets/[id]/experiments/route");
  "/api/ui/datasets/[id]": typeof import("./ui/datasets/[id]/route");
  "/api/ui/datasets/[id]/scoring": typeof import("./ui/datasets/[id]/scoring/route");
  "/api/ui/datasets": typeof import("./ui/datasets/route");
  "/api/ui/destinations": typeof import("./ui/destinations/route");
  "/api/ui/evaluators/[id]/agreement": typeof import("./ui/evaluators/[id]/agreement/route");
  "/api/ui/evaluators/[id]/backfill-count": typeof import("./ui/evaluators/[id]/backfill-count/route");
  "/api/ui/evaluators/[id]/call-cost": typeof import("./ui/evaluators/[id]/call-cost/route");
  "/api/ui/evaluators/[id]/logs": typeof import("./ui/evaluators/[id]/logs/route");
  "/api/ui/evaluators/[id]/versions": typeof import("./ui/evaluators/[id]/versions/route");
  "/api/ui/experiment-pair": typeof import("./ui/experiment-pair/route");
  "/api/ui/experiment-pair/example": typeof import("./ui/experiment-pair/example/route");
  "/api/ui/experiment-pair/rows": typeof import("./ui/experiment-pair/rows/route");
  "/api/ui/feedback-configs": typeof import("./ui/feedback-configs/route");
  "/api/ui/prices": typeof import("./ui/prices/route");
  "/api/ui/prices/unpriced": typeof import("./ui/prices/unpriced/route");
  "/api/ui/projects/[projectId]/alerts/[id]/deliveries": typeof import("./ui/projects/[projectId]/alerts/[id]/deliveries/route");
  "/api/ui/projects/[projectId]/alerts/history": typeof import("./ui/projects/[projectId]/alerts/history/route");
  "/api/ui/projects/[projectId]/alerts": typeof import("./ui/projects/[projectId]/alerts/route");
  "/api/ui/projects/[projectId]/answer-form": typeof import("./ui/projects/[projectId]/answer-form/route");
  "/api/ui/projects/[projectId]/chart": typeof import("./ui/projects/[projectId]/chart/route");
  "/api/ui/projects/[projectId]/checked-keys": typeof import("./ui/projects/[projectId]/checked-keys/route");
  "/api/ui/projects/[projectId]/compare": typeof import("./ui/projects/[projectId]/compare/route");
  "/api/ui/projects/[projectId]/composites/[compositeId]/change": typeof import("./ui/projects/[projectId]/composites/[compositeId]/change/route");
  "/api/ui/projects/[projectId]/composites/[compositeId]/overview": typeof import("./ui/projects/[projectId]/composites/[compositeId]/overview/route");
  "/api/ui/projects/[projectId]/composites/[compositeId]/versions": typeof import("./ui/projects/[projectId]/composites/[compositeId]/versions/route");
  "/api/ui/projects/[projectId]/composites": typeof import("./ui/projects/[projectId]/composites/route");
  "/api/ui/projects/[projectId]/correction": typeof import("./ui/projects/[projectId]/correction/route");
  "/api/ui/projects/[projectId]/coverage": typeof import("./ui/projects/[projectId]/coverage/route");
  "/api/ui/projects/[projectId]/dashboard": typeof import("./ui/projects/[projectId]/dashboard/route");
  "/api/ui/projects/[projectId]/evaluators/gaps": typeof import("./ui/projects/[projectId]/evaluators/gaps/route");
  "/api/ui/projects/[projectId]/evaluators/preview": typeof import("./ui/projects/[projectId]/evaluators/preview/route");
  "/api/ui/projects/[projectId]/evaluators": typeof import("./ui/projects/[projectId]/evaluators/route");
  "/api/ui/projects/[projectId]/facets": typeof import("./ui/projects/[projectId]/facets/route");
  "/api/ui/projects/[projectId]/former-names": typeof import("./ui/projects/[projectId]/former-names/route");
  "/api/ui/projects/[projectId]/keys": typeof import("./ui/projects/[projectId]/keys/route");
  "/api/ui/projects/[projectId]/left-out": typeof import("./ui/projects/[projectId]/left-out/route");
  "/api/ui/projects/[projectId]/retention/[runId]": typeof import("./ui/projects/[projectId]/retention/[runId]/route");
  "/api/ui/projects/[projectId]/retention/impact": typeof import("./ui/projects/[projectId]/retention/impact/route");
  "/api/ui/projects/[projectId]": typeof import("./ui/projects/[projectId]/route");
  "/api/ui/projects/[projectId]/runs": typeof import("./ui/projects/[projectId]/runs/route");
  "/api/ui/projects/[projectId]/series": typeof import("./ui/projects/[projectId]/series/route");
  "/api/ui/projects/[projectId]/stored-keys": typeof import("./ui/projects/[projectId]/stored-keys/route");
  "/api/ui/projects/[projectId]/threads": typeof import("./ui/projects/[projectId]/threads/route");
  "/api/ui/projects/[projectId]/tuning/fit": typeof import("./ui/projects/[projectId]/tuning/fit/route");
  "/api/ui/projects/[projectId]/tuning/preview": typeof import("./ui/projects/[projectId]/tuning/preview/route");
  "/api/ui/projects/[projectId]/turns": typeof import("./ui/projects/[projectId]/turns/route");
  "/api/ui/projects/[projectId]/users": typeof import("./ui/projects/[projectId]/users/route");
  "/api/ui/projects/[projectId]/version-marks": typeof import("./ui/projects/[projectId]/version-marks/route");
  "/api/ui/projects/[projectId]/views": typeof import("./ui/projects/[projectId]/views/route");
  "/api/ui/projects": typeof import("./ui/projects/route");
  "/api/ui/queues/[id]/items": typeof import("./ui/queues/[id]/items/route");
  "/api/ui/queues/[id]": typeof import("./ui/queues/[id]/route");
  "/api/ui/queues": typeof import("./ui/queues/route");
  "/api/ui/refusals": typeof import("./ui/refusals/route");
  "/api/ui/runs/[id]/deleted": typeof import("./ui/runs/[id]/deleted/route");
  "/api/ui/runs/[id]/example": typeof import("./ui/runs/[id]/example/route");
  "/api/ui/runs/[id]": typeof import("./ui/runs/[id]/route");
  "/api/ui/runs/[id]/trace": typeof import("./ui/runs/[id]/trace/route");
  "/api/ui/team": typeof import("./ui/team/route");
  "/api/v1/imports": typeof import("./v1/imports/route");
}

/** `/runs/[id]` as `/runs/${string}`. */
type Filled<Route> = Route extends `${infer Head}[${string}]${infer Tail}`
  ? `${Head}${string}${Filled<Tail>}`
  : Route;

/** Compared both ways, or `/projects/[projectId]` would match all that is under it. */
type RouteAt<Path> = {
  [Route in keyof Routes]: [Path, Filled<Route>] extends [Filled<Route>, Path] ? Route : never;
}[keyof Routes];

/** The path itself, if a route answers it. */
export type KnownPath<Path> = [RouteAt<Path>] extends [never] ? "a path in app/api/reads.ts" : Path;

type ReplyOf<Get> = Get extends (...args: never) => Promise<{ json(): Promise<infer Reply> }>
  ? Reply
  : never;

export type ReplyAt<Path> = ReplyOf<Routes[RouteAt<Path>]["GET"]>;
