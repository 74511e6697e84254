import { distinct } from "@/lib/collections";
import type { Variable } from "./schema";

const PLACEHOLDER = /\{\{\s*([\p{L}\p{N}_.-]+)\s*\}\}/gu;

/** The prompt's variables in order of first use, each with the run field that it reads. */
export const variablesOf = (prompt: string, mapped: Variable[]): Variable[] =>
  distinct([...prompt.matchAll(PLACEHOLDER)].map(([, name = ""]) => name)).map(
    (name) => mapped.find((variable) => variable.name === name) ?? { name, path: name },
  );

/** The prompt's own text at even places, and the names of variables between. */
export const splitPrompt = (prompt: string) => prompt.split(PLACEHOLDER);

/** One pass, so that braces in a run's text are never taken for variables. */
export const fillPrompt = (prompt: string, values: Map<string, string | null>) =>
  prompt.replace(PLACEHOLDER, (_, name) => values.get(name) ?? "");
