import { deferred } from "@/components/ui/deferred";

export const TracePanel = deferred(async () => (await import("./trace-panel")).TracePanel);
