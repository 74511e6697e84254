import { readJsonBody } from "@/lib/http/body";
import { read, route } from "@/lib/http/route";
import { createFormula, formulaQuerySchema, queryFormulas } from "@/lib/langsmith/formulas";

export const GET = read(formulaQuerySchema, queryFormulas);

export const POST = route(async (request) => createFormula(await readJsonBody(request)));
