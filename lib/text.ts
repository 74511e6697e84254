import { z } from "zod";

/** PostgreSQL text holds neither NUL nor half of a surrogate pair. */
export const storable = (text: string) => text.toWellFormed().replaceAll("\0", "\uFFFD");

export const clip = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length - 1)}…`.toWellFormed() : text;

/** A name that is matched exactly, so it is refused where cleaning would change it. */
export const exactName = (length: number, missing: string) =>
  z
    .string({ error: missing })
    .max(length, `Use at most ${length} characters.`)
    .refine((text) => text.trim() !== "", missing)
    .refine((text) => text === storable(text), "Remove the NUL or broken Unicode character.");

export const freeText = (length: number) => z.string().max(length).transform(storable);
