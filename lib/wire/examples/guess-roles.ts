import { toUuid } from "@/lib/base/ids";
import { isNamed, NAMES_FOR, roleByPrefix } from "@/lib/wire/import/column-names";
import { textOf } from "@/lib/wire/import/entry";
import type { ExampleRole } from "./options";
import type { Table } from "./read-table";

/** What an answer should be. Beside one of these, a plain output is only what some model said. */
const REFERENCES = [
  ...["reference", "references", "reference_answer", "reference_output", "reference_outputs"],
  ...["expected", "expected_output", "expected_answer", "expected_response", "expected_result"],
  ...["ground_truth", "ground_truths", "gold", "gold_answer", "correct_answer", "ideal", "target"],
];
const QUESTIONS = NAMES_FOR.input.filter((name) => name !== "source");
const CONTEXTS = ["context", "contexts", "system_prompt", "history", "chat_history", "choices"];
const STAMPS = ["dataset_id", "created_at", "modified_at"];

const isAny = (name: string, known: readonly string[]) => known.some((one) => isNamed(name, one));

/** The role that each column's name suggests. Whatever is left is kept as metadata. */
export function guessRoles({ columns, rows }: Table): Map<string, ExampleRole> {
  const roles = new Map<string, ExampleRole>();
  /** Gives the role to the columns that pass the first test which any passes. */
  function give(role: ExampleRole, ...tests: ((name: string) => boolean)[]) {
    const free = columns.filter((name) => !roles.has(name));
    const found = tests.map((test) => free.filter(test)).find((names) => names.length > 0);
    for (const name of found ?? []) roles.set(name, role);
  }
  // A number such as 7 may stand for another example in another file, so it identifies nothing.
  const holdsIds = (name: string) =>
    rows.every(({ cells }) => {
      const text = textOf(cells.get(name) ?? "").trim();
      return text === "" || !!toUuid(text);
    });

  give("id", (name) => isAny(name, ["id", "example_id"]) && holdsIds(name));
  give("source", (name) => isNamed(name, "source_run_id") && holdsIds(name));
  give("skip", (name) => isAny(name, STAMPS));
  give("metadata", (name) => roleByPrefix(name) === "metadata");
  give("input", (name) => roleByPrefix(name) === "input");
  give("reference", (name) => roleByPrefix(name) === "output");
  give("split", (name) => isAny(name, ["split", "splits", "dataset_split"]));
  give(
    "reference",
    (name) => isAny(name, REFERENCES),
    (name) => isAny(name, NAMES_FOR.output) || /^output_(?!tokens)/i.test(name),
    (name) => isAny(name, ["label", "answers"]),
  );
  give(
    "input",
    (name) => isAny(name, QUESTIONS) || /^input_(?!tokens)/i.test(name),
    (name) => isAny(name, ["text", "source", "vars"]) || columns.length === 1,
  );
  if ([...roles.values()].includes("input")) give("input", (name) => isAny(name, CONTEXTS));
  return new Map(columns.map((name) => [name, roles.get(name) ?? "metadata"]));
}
