import { Client } from "langsmith";

/** The real SDK, pointed at the server under test whatever the environment says. */
export function sdkClient(origin, { prefix = "/api/v1", ...options } = {}) {
  process.env.LANGSMITH_ENDPOINT = origin + prefix;
  return new Client({ apiUrl: origin + prefix, webUrl: origin, apiKey: "test", ...options });
}

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}
