import type { z } from "zod";
import { parse } from "@/lib/errors";
import { readText } from "@/lib/http/body";
import { readJson } from "@/lib/json/read";

const FORM_BYTES = 2 ** 16;

/** Anyone may send these forms, so they get little room. */
export const readForm = async <Schema extends z.ZodType>(schema: Schema, request: Request) =>
  parse(schema, readJson(await readText(request, FORM_BYTES)).value);
