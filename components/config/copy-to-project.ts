import { deferred } from "@/components/ui/deferred";

export const CopyToProject = deferred(async () => (await import("./copy-sheet")).CopySheet);
