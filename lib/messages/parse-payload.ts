import { isInteger, parse } from "lossless-json";

const LONG_INTEGER = /(?:^|[:,[])\s{0,200}-?\d{16}/;

const parseNumber = (text: string) =>
  isInteger(text) && !Number.isSafeInteger(Number(text)) ? BigInt(text) : Number(text);

/** Integers past 2^53 become bigints. The exact parser is far slower, so it runs only for them. */
export const parsePayload = (text: string): unknown =>
  LONG_INTEGER.test(text)
    ? parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue })
    : JSON.parse(text);

/** Tool arguments and results often hold JSON as a string. Any other value stays as it is. */
export function parseEmbedded(value: unknown): unknown {
  if (typeof value !== "string" || !/^[{[]/.test(value)) return value;
  try {
    return parsePayload(value);
  } catch {
    return value;
  }
}
