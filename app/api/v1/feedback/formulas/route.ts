import { parse } from "@/lib/errors";
import { readJsonBody } from "@/lib/http/body";
import { queryOf, route } from "@/lib/http/route";
import { createFormula, formulaQuerySchema, queryFormulas } from "@/lib/langsmith/formulas";

export const GET = route((request) => queryFormulas(parse(formulaQuerySchema, queryOf(request))));

export const POST = route(async (request) => createFormula(await readJsonBody(request)));
