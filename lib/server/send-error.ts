import type { ServerResponse } from "node:http";

const SIGNED_OUT = "You are not signed in. Sign in from another tab, then try again.";

export function sendError(response: ServerResponse, status: number, detail: string): void {
  // Next passes an action's refusal on to the page only if its type is exactly this.
  const isAction = "next-action" in response.req.headers;
  response.writeHead(status, {
    "content-type": isAction ? "text/plain" : "application/json",
    ...(status === 401 && { "www-authenticate": "Bearer" }),
    ...(status === 503 && { "retry-after": "2" }),
  });
  if (isAction) response.end(status === 401 ? SIGNED_OUT : detail);
  else response.end(JSON.stringify({ detail }));
}
