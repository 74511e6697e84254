import type { ServerResponse } from "node:http";

export function sendError(response: ServerResponse, status: number, detail: string): void {
  response.writeHead(status, {
    "content-type": "application/json",
    ...(status === 401 && { "www-authenticate": "Bearer" }),
    ...(status === 503 && { "retry-after": "2" }),
  });
  response.end(JSON.stringify({ detail }));
}
