import { readExampleRows } from "@/lib/features/compare/experiments/rows";
import { rowsSchema } from "@/lib/features/compare/experiments/schema";
import { read } from "@/lib/platform/routes/route";

export const GET = read(rowsSchema, readExampleRows);
