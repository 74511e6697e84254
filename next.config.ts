import type { NextConfig } from "next";
import { PHASE_DEVELOPMENT_SERVER } from "next/constants";

// The LangSmith SDKs append these to whichever endpoint they were given: host, /api or /api/v1.
const CLASSIC_ROUTES = [
  ...["info", "runs", "feedback", "feedback-configs", "sessions", "otel"],
  // Not supported, but the API is what says so in JSON.
  ...["annotation-queues", "commits", "datasets", "examples", "likes", "public", "repos"],
  ...["platform", "settings", "workspaces"],
];

export default function config(phase: string): NextConfig {
  return {
    distDir: phase === PHASE_DEVELOPMENT_SERVER ? ".next-dev" : ".next",
    outputFileTracingRoot: process.cwd(),
    agentRules: false,
    devIndicators: false,
    poweredByHeader: false,
    // `npm test` runs the type checker, which keeps it out of a user's first start.
    typescript: { ignoreBuildErrors: true },
    rewrites: async () => [
      ...["", "/api"].flatMap((prefix) =>
        CLASSIC_ROUTES.map((name) => ({
          source: `${prefix}/${name}/:rest*`,
          destination: `/api/v1/${name}/:rest*`,
        })),
      ),
      { source: "/:version(v1|v2)/:rest*", destination: "/api/:version/:rest*" },
    ],
  };
}
