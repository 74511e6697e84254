/** The LangSmith SDKs append these to whichever endpoint they were given: host, /api or /api/v1. */
export const CLASSIC_ROUTES = [
  ...["info", "runs", "feedback", "feedback-configs", "sessions", "otel", "annotation-queues"],
  "examples",
  // Not supported, but the API is what says so in JSON.
  ...["commits", "likes", "public", "repos"],
  ...["platform", "workspaces"],
];

/** One more of them, but `/datasets` is a page too. The SDKs name themselves, and a key opens no page. */
export function datasetsApiUrl(url: string, headers: Record<string, unknown>): string {
  const [, prefix] = /^(\/api|)\/datasets(?:[/?]|$)/.exec(url) ?? [];
  if (prefix === undefined) return url;
  const isSdk = "x-api-key" in headers || /^langsmith/i.test(String(headers["user-agent"]));
  return prefix || isSdk ? `/api/v1${url.slice(prefix.length)}` : url;
}
