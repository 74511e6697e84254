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

/** Without the spaces that nobody can see, by which two names would look alike. */
export const tidyName = (text: string) => text.replace(/[\s\u200B\u2060]+/g, " ").trim();

/** A name that a person types. */
export const typedName = (length: number, missing: string) =>
  z.string({ error: missing }).overwrite(tidyName).pipe(exactName(length, missing));

export const freeText = (length: number) => z.string().max(length).transform(storable);

/** The name itself if it is free, or else with the least number from 2 on that makes it so. */
export function freeName(name: string, taken: string[], length = Number.POSITIVE_INFINITY): string {
  for (let number = 1; ; number++) {
    const ending = number > 1 ? ` ${number}` : "";
    const candidate = clip(name, length - ending.length) + ending;
    if (!taken.includes(candidate)) return candidate;
  }
}
