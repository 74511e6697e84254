import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { UNSUPPORTED } from "@/lib/base/errors";
import { dig } from "@/lib/base/json/dig";
import { isRecord } from "@/lib/base/json/json-text";
import { readJson } from "@/lib/base/json/read";
import { LIMITS } from "@/lib/base/limits";

/** Python spells these `True` and `False`. */
export const flagSchema = z.stringbool().default(false);

export const offsetPageSchema = z.object({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .default(100)
    .transform((limit) => Math.min(limit, LIMITS.pageSize)),
});

export const pageOf = <T>(items: T[], { offset, limit }: z.output<typeof offsetPageSchema>) =>
  items.slice(offset, offset + limit);

/** An argument that would change the answer, so it may not be ignored. */
export const unsupported = z.never({ error: UNSUPPORTED }).optional();

/** The SDKs send null for whatever is not set. */
export const withoutNulls = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess(
    (body) =>
      isRecord(body)
        ? Object.fromEntries(Object.entries(body).filter(([, v]) => v !== null))
        : body,
    schema,
  );

export const objectSchema = z.record(z.string(), z.unknown());

/** An object in a query string. */
export const jsonObjectSchema = z
  .string()
  .transform((text) => readJson(text).value)
  .pipe(objectSchema);

export const holdsAll = (metadata: unknown, wanted: object = {}) =>
  Object.entries(wanted).every(([key, value]) => isDeepStrictEqual(dig(metadata, key), value));
