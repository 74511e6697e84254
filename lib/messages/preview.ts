import { isRecord, type JsonText } from "@/lib/json/json-text";
import { clip } from "@/lib/text";
import { findConversation } from "./conversation";
import { type Message, readMessage } from "./message";
import { parsePayload } from "./parse-payload";
import type { MessagePart } from "./parts";

type Side = "inputs" | "outputs";

const LENGTH = 200;
/** These bounds keep the cost the same for a payload of any size. */
const SCANNED_CHARACTERS = LENGTH * 10;
const SCANNED_ITEMS = 50;
const MAX_DEPTH = 4;
const REPARSED_CHARACTERS = 200_000;
const ROUNDED = "≈";

const WRAPPERS = ["input", "inputs", "output", "outputs", "args", "kwargs", "result"];
const MAIN_FIELDS = {
  inputs: ["question", "query", "input", "prompt", "message", "text"],
  outputs: ["answer", "output_text", "output", "response", "reply", "text", "content"],
};

const oneLine = (text: string) =>
  text
    .slice(0, SCANNED_CHARACTERS)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();

function joinUntilFull<T>(items: T[], print: (item: T) => string, separator = ", "): string {
  let line = "";
  for (const item of items.slice(0, LENGTH)) {
    if (line.length > LENGTH) break;
    const text = print(item);
    if (text) line += line ? separator + text : text;
  }
  return line;
}

function printNumber(value: number): string {
  // Parsing has already rounded such an integer, and its wrong digits would pass for an id.
  const rounded = Number.isInteger(value) && !Number.isSafeInteger(value);
  return rounded ? `${ROUNDED}${value.toPrecision(6)}` : String(value);
}

/** `key: value` text. Without `budget`, a wide and deep tree would be walked in full. */
function compact(value: unknown, depth = 0, budget = { values: LENGTH }): string {
  if (budget.values-- <= 0) return "";
  if (typeof value === "string") return oneLine(value) || (depth > 0 ? '""' : "");
  if (typeof value === "number") return printNumber(value);
  if (typeof value !== "object" || value === null)
    return value == null && !depth ? "" : String(value);
  if (depth >= MAX_DEPTH) return "…";
  const inner = (member: unknown) => compact(member, depth + 1, budget);
  if (!isRecord(value)) {
    const items = joinUntilFull(value as unknown[], inner);
    return depth > 0 ? `[${items}]` : items;
  }
  const members = joinUntilFull(
    Object.keys(value),
    (key) => `${oneLine(key)}: ${inner(value[key])}`,
  );
  return depth > 0 ? `{${members}}` : members;
}

function printPart(part: MessagePart): string {
  switch (part.kind) {
    case "text":
      return oneLine(part.text);
    case "tool-call":
      return `${oneLine(part.name)}(${compact(part.args)})`;
    case "tool-result":
      return compact(part.result);
    case "image":
      return "[image]";
    default:
      return "";
  }
}

interface Printer {
  value(value: unknown): string;
  message(message: Message): string;
}

const LINE: Printer = {
  value: (value) => compact(value),
  message: ({ parts }) => joinUntilFull(parts, printPart, " "),
};

const PASSAGE: Printer = {
  value: (value) => (typeof value === "string" ? value.trim() : compact(value)),
  message: ({ parts }) =>
    parts
      .flatMap((part) => (part.kind === "text" ? part.text.trim() : printPart(part)) || [])
      .join("\n\n"),
};

function lastSaid(items: unknown[], role: string, print: Printer): string {
  let fallback = "";
  for (const item of items.slice(-SCANNED_ITEMS).reverse()) {
    const message = readMessage(item, SCANNED_ITEMS);
    if (!message || (fallback && message.role !== role)) continue;
    const line = print.message(message);
    if (line && message.role === role) return line;
    fallback ||= line;
  }
  return fallback;
}

function describe(value: unknown, side: Side, print: Printer, depth = 0): string {
  const messages = findConversation(value)?.lists[0];
  const main = isRecord(value) ? MAIN_FIELDS[side].map((key) => value[key]) : [];
  const text = main.find((member) => typeof member === "string" && oneLine(member));
  // Beside a question or an answer, messages are history. A message's own content is not beside it.
  if (text && messages?.[0] !== value) return print.value(text);
  const said = messages && lastSaid(messages, side === "inputs" ? "user" : "assistant", print);
  if (said) return said;
  if (depth >= MAX_DEPTH) return compact(value);
  if (Array.isArray(value) && value.length === 1) return describe(value[0], side, print, depth + 1);
  if (!isRecord(value)) return print.value(value);
  const wrapper = WRAPPERS.find((key) => key in value);
  if (wrapper && Object.keys(value).length === 1)
    return describe(value[wrapper], side, print, depth + 1);
  // A completion model's generations hold text and no message.
  const choices = value.generations ?? value.choices;
  return Array.isArray(choices) && choices.length > 0
    ? describe(choices[0], side, print, depth + 1)
    : compact(value);
}

/** One readable line about a run's inputs or outputs, or "" when they are empty. */
export const previewOf = (value: unknown, side: Side): string =>
  clip(describe(value, side, LINE), LENGTH);

const PASSAGE_LENGTH = 4000;

/** What a preview shows the start of, with its line breaks, from a payload's JSON text. */
export const passageOf = (text: string, side: Side): string =>
  clip(describe(parsePayload(text), side, PASSAGE), PASSAGE_LENGTH);

/** Like `previewOf`, but goes back to the text for the digits of an integer that parsing rounded. */
export function previewOfJson({ text, value }: JsonText, side: Side): string {
  const line = previewOf(value, side);
  const inexact = line.includes(ROUNDED) && text.length <= REPARSED_CHARACTERS;
  return inexact ? previewOf(parsePayload(text), side) : line;
}
