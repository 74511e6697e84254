import { parse } from "@/lib/base/errors";
import { LIMITS } from "@/lib/base/limits";
import { readBody } from "@/lib/platform/http/body";
import { queryOf, route } from "@/lib/platform/routes/route";
import { importExamples } from "@/lib/wire/examples/import-examples";
import { exampleImportSchema } from "@/lib/wire/examples/options";
import { refuseForm } from "@/lib/wire/import/receive";

export const POST = route(async (request, { id }: { id: string }) => {
  const options = parse(exampleImportSchema, queryOf(request, ["column"]));
  refuseForm(request);
  return importExamples(id, new Blob([await readBody(request, LIMITS.requestBytes)]), options);
});
