import { CLASSIC_ROUTES } from "@/lib/platform/http/classic-routes";

const ID = "[\\da-fA-F]{8}(-?[\\da-fA-F]{4}){3}-?[\\da-fA-F]{12}";

/** Tells whether "METHOD /path" is among the entries, which are regular expressions. */
function listOf(...entries: string[]) {
  const pattern = new RegExp(`^(${entries.join("|").replaceAll(":id", ID)})$`);
  return (call: string) => pattern.test(call);
}

const CLASSIC = new RegExp(`^(/api)?(?=/(${CLASSIC_ROUTES.join("|")})(/|$))`);

/** The path that the rewrites in next.config.ts lead to. */
export const canonicalPath = (path: string) =>
  path.replace(CLASSIC, "/api/v1").replace(/^\/v[12]\//, "/api$&");

export const isPagePath = (path: string) =>
  !/^\/(api|metrics|_next\/static)(\/|$)/.test(canonicalPath(path));

/** The token is the permission, and it is meant to be used from other sites' pages. */
export const isFeedbackToken = listOf("(GET|POST|OPTIONS) /api/v1/feedback/tokens/:id");

export const isAttachment = listOf("GET /api/v1/runs/:id/attachment");

export const isPublic = listOf(
  "GET /api/health",
  "GET /api/v1/info",
  "GET /(sign-in|join|icon\\.svg|favicon\\.ico)",
  "POST /api/auth/(sign-in|join)",
  // The app's own code, styles and fonts. No segment may start with a dot, or hide one.
  "GET /_next/static(/(?!\\.)([\\w.~@()+[\\]-]|%5B|%5D|%40)+)+",
);

/** Sent as POST, but a viewer may. */
export const isViewersPost = listOf(
  "POST /api/v1/runs/(query|stats|group)",
  "POST /api/v1/charts/(series|labels|agreement|compare|check)",
  "POST /api/v2/(runs|traces|threads)/query",
  "POST /api/v2/threads/stats",
  "POST /api/v1/datasets/:id/runs",
  "POST /api/v2/datasets/:id/experiment-runs",
  "POST /api/auth/sign-out",
);

/** All that a write-only key may call, but for looking up a project by its name. */
export const isForWriteKeys = listOf(
  "POST /api/v1/runs(/batch|/multipart)?",
  "PATCH /api/v1/runs/:id",
  "POST /api/v1(/otel/v1)?/(traces|logs)",
  "POST /api/v1/feedback(/tokens)?",
);

/** What a project's key may call besides. One that ignores `keyProject()` fails. */
export const isForProjectKeys = listOf(
  "GET /api/v1/runs/:id(/attachment)?",
  "POST /api/v1/runs/(query|stats|group)",
  "GET /api/v1/feedback",
  "(GET|PATCH|DELETE) /api/v1/feedback/:id",
  "POST /api/v1/charts/(series|labels|agreement|compare|check)",
  "POST /api/v2/(runs|traces|threads)/query",
  "GET /api/v2/runs/:id(/url)?",
  "GET /api/v2/traces/:id/runs",
  "GET /api/v2/threads/[^/]+/(traces|stats)",
  "POST /api/v2/threads/stats",
  "GET /api/v[12]/sessions(/:id)?",
);
