import { parse } from "@/lib/base/errors";
import { queryOf, route } from "@/lib/platform/routes/route";
import { exportExamples } from "@/lib/wire/examples/export-examples";
import { exampleExportSchema } from "@/lib/wire/examples/options";

export const GET = route((request, { id }: { id: string }) =>
  exportExamples(id, parse(exampleExportSchema, queryOf(request))),
);
