// An example's inputs, reference and metadata are each edited as the JSON text of an object.
import { isUserError } from "@/lib/base/errors";
import { isRecord } from "@/lib/base/json/json-text";
import { indented } from "@/lib/base/json/object-text";
import { readJson } from "@/lib/base/json/read";

export const toText = (json: string | null) => (json === null ? "" : indented(json));

function objectIn(text: string): Record<string, unknown> | string {
  try {
    const { value } = readJson(text);
    return isRecord(value) ? value : 'Enter a JSON object, such as {"answer": "Yes"}.';
  } catch (error) {
    if (isUserError(error)) return error.message;
    throw error;
  }
}

export function whyNotObject(text: string): string | undefined {
  const object = text.trim() ? objectIn(text) : undefined;
  return typeof object === "string" ? object : undefined;
}

/** Its fields, if there are some and all are text, so that they can be typed without JSON. */
export function textFieldsOf(text: string): [string, string][] | undefined {
  const object = objectIn(text);
  const fields = typeof object === "string" ? [] : Object.entries(object);
  const isText = (field: [string, unknown]): field is [string, string] =>
    typeof field[1] === "string";
  return fields.length > 0 && fields.every(isText) ? fields : undefined;
}

export const fromFields = (fields: [string, string][]) =>
  JSON.stringify(Object.fromEntries(fields), null, 2);

/** The same names, with nothing in them. */
export const blankLike = (json: string | null | undefined, name: string) =>
  fromFields(textFieldsOf(json ?? "")?.map(([key]) => [key, ""]) ?? [[name, ""]]);

/** What to store: `saved` itself if it was not edited, and null if nothing was typed. */
export function toJson(text: string, saved?: string | null): string | null {
  if (saved && text === toText(saved)) return saved;
  const isBlank = !text.trim() || textFieldsOf(text)?.every(([, value]) => !value.trim());
  return isBlank ? null : text;
}
