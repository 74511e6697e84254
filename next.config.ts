import type { NextConfig } from "next";
import { PHASE_DEVELOPMENT_SERVER } from "next/constants";
import { CLASSIC_ROUTES } from "./lib/platform/http/classic-routes";

export default function config(phase: string): NextConfig {
  return {
    distDir: phase === PHASE_DEVELOPMENT_SERVER ? ".next-dev" : ".next",
    outputFileTracingRoot: process.cwd(),
    agentRules: false,
    devIndicators: false,
    poweredByHeader: false,
    // `npm test` runs the type checker, which keeps it out of a user's first start.
    typescript: { ignoreBuildErrors: true },
    // Python leaves the workspace out of an example's link until the server has a project.
    redirects: async () => [
      {
        source: "/datasets/:id/e/:example",
        destination: "/o/-/datasets/:id/e/:example",
        permanent: false,
      },
    ],
    rewrites: async () => [
      // Not supported, and not a dataset's id.
      { source: "/:prefix(api/v1|v1)/datasets/comparative", destination: "/api/comparative" },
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
