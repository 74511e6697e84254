import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
} from "yaml";
import { dig } from "@/lib/base/json/dig";
import { readValue } from "./read-value";
import { ConfigError, KIND_NAMES, KINDS, type Kind, type Path, type Problem } from "./report";
import { type Items, itemSchemas } from "./schema";
import { FILE_SHAPE, spell } from "./shape";

/** Each may have its code tried, and all are saved in one transaction. */
const MOST_OF_A_KIND = 500;
const MOST_PROBLEMS = 100;

const SYNTAX_ADVICE: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces. YAML allows no tabs there.",
  MULTIPLE_DOCS: "A file holds one document. Remove this “---”.",
  DUPLICATE_KEY: "This field is given twice.",
  BLOCK_AS_IMPLICIT_KEY: "Check the indentation, and put quotes around text that holds “: ”.",
};

export interface FileItem<K extends Kind = Kind> {
  kind: K;
  value: Items[K];
  path: Path;
}

export interface ConfigFile {
  /** Those that could be read. */
  items: FileItem[];
  /** Notes a problem with the value at `path`, or one that the file does not hold. */
  refuse(path: Path | null, message: string): undefined;
  throwIfRefused(): void;
}

/** Where the value at `path` is written, or else the nearest that holds it. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && key.value === step);
    node = pair ? pair.value : isSeq(node) ? node.items[Number(step)] : undefined;
    const start = pair ? pair.key : node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}

/** What comes along when a file is copied from a page or a chat. */
function adviceOn(line = ""): string | undefined {
  if (line.startsWith("```")) return "Remove the ``` lines around the file.";
  return line.includes("\u00a0") ? "Replace the no-break space here with a plain one." : undefined;
}

function parseYaml(given: string) {
  const text = given.replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    schema: "failsafe",
    customTags: ["null"],
    merge: true,
    prettyErrors: false,
    logLevel: "error",
    lineCounter,
  });
  const lineAt = (offset: number) => Math.max(1, lineCounter.linePos(offset).line);
  const broken = (offset: number, message: string) =>
    new ConfigError([{ line: lineAt(offset), item: null, field: "", message }]);
  // One slip makes the parser misread what follows, so only the first says anything. A tag such as
  // !env would be dropped with a mere warning.
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const [at] = error.pos;
    const advice = adviceOn(text.split("\n")[lineAt(at) - 1]) ?? SYNTAX_ADVICE[error.code];
    throw broken(at, advice ?? `${error.message}.`);
  }
  let tree: unknown;
  try {
    tree = document.toJS();
  } catch (cause) {
    const { message } = cause as Error;
    const alias = /^Unresolved alias.*: (.*)$/.exec(message)?.[1];
    throw broken(alias ? text.indexOf(`*${alias}`) : 0, `${message}.`);
  }
  // A failed export leaves an empty file, which must not prune a whole project.
  if (tree === null) throw broken(0, "The file is empty.");
  return { tree, lineOf: (path: Path) => lineAt(offsetOf(document, path)) };
}

export function readConfig(text: string): ConfigFile {
  const { tree, lineOf } = parseYaml(text);
  const problems: (Problem & { at: string })[] = [];

  function refuse(path: Path | null, message: string): undefined {
    const at = path ? `${path.join(".")}.` : "";
    // What is wrong with a value would be said again of it, or of what holds it.
    if (path && problems.some((problem) => problem.at.startsWith(at))) return;
    const [kind, place, ...rest] = path ?? [];
    const name = place !== undefined && dig(tree, `${kind}`, `${place}`, "name");
    const item = typeof name === "string" ? { kind: kind as Kind, name } : null;
    const field = (item ? rest : (path ?? [])).join(".");
    problems.push({ at, line: path && lineOf(path), item, field, message });
    if (problems.length >= MOST_PROBLEMS) throwIfRefused();
  }

  function throwIfRefused() {
    const inOrder = problems.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    if (inOrder.length > 0) throw new ConfigError(inOrder.map(({ at: _, ...problem }) => problem));
  }

  const sections = readValue(tree, FILE_SHAPE, [], refuse);
  const items: FileItem[] = [];
  for (const kind of KINDS) {
    const listed = (dig(sections, kind) ?? []) as unknown[];
    if (listed.length > MOST_OF_A_KIND) refuse([kind], `List at most ${MOST_OF_A_KIND}.`);
    for (const [place, given] of listed.slice(0, MOST_OF_A_KIND).entries()) {
      const path = [kind, place];
      const { data: value, error } = itemSchemas[kind].safeParse(given);
      for (const issue of error?.issues ?? []) {
        refuse([...path, ...issue.path.map((step) => spell(String(step)))], issue.message);
      }
      if (!value || problems.some(({ at }) => at.startsWith(`${kind}.${place}.`))) continue;
      const twin = items.find((item) => item.kind === kind && item.value.name === value.name);
      if (!twin) items.push({ kind, value, path });
      else {
        const where = `line ${lineOf(twin.path)}`;
        refuse([...path, "name"], `The ${KIND_NAMES[kind]} on ${where} has this name too.`);
      }
    }
  }
  return { items, refuse, throwIfRefused };
}
