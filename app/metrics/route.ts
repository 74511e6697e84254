import { route } from "@/lib/http/route";
import { printMetrics } from "@/lib/metrics/print";

const headers = {
  "content-type": "text/plain; version=0.0.4; charset=utf-8",
  "cache-control": "no-store",
};

export const GET = route(async () => new Response(await printMetrics(), { headers }));
