import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

// The benchmark shares its cores with the server, and `fetch` would take more of them.
const agent = new Agent({ keepAlive: true });

export interface Body {
  type: string;
  content: string | Uint8Array;
  headers?: Record<string, string>;
}

export function send<T>(method: string, url: string, body?: Body): Promise<T> {
  const headers = body && { "content-type": body.type, ...body.headers };
  return new Promise((resolve, reject) => {
    request(url, { method, agent, headers }, async (response) => {
      const reply = await text(response);
      if ((response.statusCode ?? 500) >= 300) reject(new Error(`${method} ${url}: ${reply}`));
      else resolve(response.headers["content-type"]?.includes("json") ? JSON.parse(reply) : reply);
    })
      .on("error", reject)
      .end(body?.content);
  });
}

export const asJson = (value: unknown): Body => ({
  type: "application/json",
  content: JSON.stringify(value),
});

export const get = <T>(url: string, query: Record<string, string> = {}) =>
  send<T>("GET", `${url}?${new URLSearchParams(query)}`);

export const post = <T>(url: string, value: unknown) => send<T>("POST", url, asJson(value));
