import { distinct, groupBy } from "@/lib/collections";
import { keySchema } from "@/lib/feedback/schema";
import { LIMITS } from "@/lib/limits";
import { keyOf } from "./column-names";
import { quoted } from "./entry";
import { guessRoles, NUMERIC, TIMED } from "./guess-roles";
import type { DecimalMark } from "./numbers";
import type { ImportOptions, Role } from "./options";
import type { Example, Spellings } from "./spellings";
import type { ColumnFacts, Survey } from "./survey";
import type { DateOrder } from "./times";

export interface Column {
  name: string;
  role: Role;
  key: string;
  decimal?: DecimalMark;
  dates?: DateOrder;
}

/** Something that stops the import until the named option settles it. */
export interface Problem {
  option: "decimal" | "dates" | "column" | "format";
  message: string;
}

/** How a file will be read. */
export interface Plan {
  columns: Column[];
  timezone: string;
  problems: Problem[];
  /** Choices made for the user that the columns do not show. */
  notes: string[];
}

const SEVERAL: Role[] = ["input", "output", "score", "metadata", "tags", "skip"];

export const cellAt = ({ line, text }: Example, column: string) =>
  `Line ${line}, column ${quoted(column)}: ${quoted(text)}`;

/** The way that the column's own values leave, or else the one that all its kind leave. */
function settle<Way extends string>(own: Spellings<Way>, all: Spellings<Way>[]): Way | undefined {
  const shared = own.possible.filter((way) => all.every((other) => other.possible.includes(way)));
  return [own.possible, shared].find((ways) => ways.length === 1)?.[0];
}

function doubtIn<Way extends string>(
  option: "decimal" | "dates",
  name: string,
  spellings: Spellings<Way>,
  way: Way | undefined,
): Problem[] {
  const { doubt, ways, possible } = spellings;
  // A column that mixes ways is read as told. One that keeps to another way would be misread.
  if (!doubt || (way && (possible.length === 0 || possible.includes(way)))) return [];
  const choices = way ? possible : ways.slice(0, Math.max(2, doubt.meanings.length));
  const cause = way ? `, and other values there do not fit ${way}` : "";
  const message = `${cellAt(doubt, name)} could be ${doubt.meanings.join(" or ")}${cause}. Set ${option} to ${choices.join(" or ")}.`;
  return [{ option, message }];
}

function valueProblems(column: Column, facts: ColumnFacts): Problem[] {
  const { name, role } = column;
  const misfit = (example: Example | undefined, expected: string): Problem[] =>
    example
      ? [
          {
            option: "column",
            message: `${cellAt(example, name)} is not ${expected}. Correct it, or give the column another role.`,
          },
        ]
      : [];
  if (TIMED.includes(role)) {
    if (facts.times + facts.clocks === 0)
      return misfit(facts.firstNonTime, "a time such as 2026-03-31 14:05");
    return doubtIn("dates", name, facts.dates, column.dates);
  }
  if (!NUMERIC.includes(role)) return [];
  if (facts.numbers === 0 && role !== "score") return misfit(facts.firstNonNumber, "a number");
  return doubtIn("decimal", name, facts.decimal, column.decimal);
}

function roleProblems(columns: Column[], survey: Survey, chosen: Map<string, Role>): string[] {
  const unknown = [...chosen.keys()].filter(
    (name) => !columns.some((column) => column.name === name),
  );
  const isClock = ({ name }: Column) =>
    survey.columns.some((facts) => facts.name === name && facts.clocks > facts.times);
  const place = (column: Column) => {
    if (SEVERAL.includes(column.role)) return `${column.role} ${column.key}`;
    return `${column.role.replace("_ms", "")} ${isClock(column)}`;
  };
  const rivals = [...groupBy(columns, place).values()].filter((group) => group.length > 1);
  const scores = columns.filter(({ role }) => role === "score");
  return [
    ...unknown.map(
      (name) =>
        `There is no column ${quoted(name)}. The file has ${columns.map((column) => quoted(column.name)).join(", ")}.`,
    ),
    ...rivals.map(
      (group) =>
        `${group.map(({ name }) => quoted(name)).join(" and ")} would fill the same field. Give one another role.`,
    ),
    ...scores.flatMap(({ name, key }) => {
      const cause = keySchema.safeParse(key).error?.issues[0]?.message;
      return cause ? `${quoted(name)} cannot name a score. ${cause}` : [];
    }),
    ...(scores.length > LIMITS.keysPerProject
      ? [`A project may have at most ${LIMITS.keysPerProject} scores. Skip some columns.`]
      : []),
  ];
}

function notesOn(
  columns: Column[],
  { columns: facts, layout, counts, firstShort, addedScores }: Survey,
  timezone: string,
) {
  const having = (...roles: Role[]) =>
    facts.filter((_, index) => roles.includes(columns[index]?.role ?? "skip"));
  const dated = Math.max(0, ...having(...TIMED).map(({ filled }) => filled));
  const undated =
    dated === 0 ? "The file has no start times, so its traces" : "Rows without a time";
  const unread = having("metadata").find(({ times, numbers }) => dated === 0 && times > numbers);
  return [
    !!layout?.skipped && `Line ${layout.line} is the header. The text above it is left out.`,
    firstShort !== undefined &&
      `Line ${firstShort} is the first with fewer cells than the header. Its last columns are read as empty.`,
    addedScores.size > 0 &&
      `Numbers that are no field of a run are read as scores: ${[...addedScores].map(quoted).join(", ")}.`,
    dated < counts.row && `${undated} are dated at the import.`,
    !!unread && `To date them by ${quoted(unread.name)}, read that column as start_time.`,
    having(...TIMED).some(({ zoneless }) => zoneless > 0) &&
      `Times that name no zone are read as ${timezone}.`,
    ...having("latency").map(
      ({ name, filled }) => filled > 0 && `${quoted(name)} is read as seconds.`,
    ),
    ...having("score").map(
      ({ name, firstNonNumber }) =>
        firstNonNumber &&
        `${cellAt(firstNonNumber, name)} is not a number. Such values are kept as labels, with no score.`,
    ),
  ].filter((note) => typeof note === "string");
}

function emptiness({ counts, unreadable: [first] }: Survey): Problem[] {
  if (counts.row + counts.run + counts.composite + counts.feedback + counts.attachment > 0)
    return [];
  const message = first
    ? `No row can be read. Line ${first.line}: ${first.reason}`
    : "The file has no rows.";
  return [{ option: "format", message }];
}

export function planImport(survey: Survey, options: ImportOptions): Plan {
  const chosen = new Map(options.column);
  const roles = guessRoles(survey.columns, chosen);
  const roleOf = ({ name }: ColumnFacts) => roles.get(name) ?? "skip";
  const among = (kind: Role[]) => survey.columns.filter((facts) => kind.includes(roleOf(facts)));
  const decimals = among(NUMERIC).map((facts) => facts.decimal);
  const dates = among(TIMED).map((facts) => facts.dates);
  // Where a comma parts the cells, or the file is JSON, "1.234" is not a thousand.
  const usesPoint = survey.layout?.delimiter.startsWith(",") ?? true;
  const usualMark = ({ decimal }: ColumnFacts) =>
    usesPoint && decimal.possible.length > 0 && !decimal.doubt?.text.includes(",")
      ? "point"
      : undefined;

  const problems = emptiness(survey);
  const columns = survey.columns.map((facts) => {
    const column: Column = {
      name: facts.name,
      role: roleOf(facts),
      key: keyOf(facts.name, roleOf(facts)),
      decimal: options.decimal ?? settle(facts.decimal, decimals) ?? usualMark(facts),
      dates: options.dates ?? settle(facts.dates, dates),
    };
    problems.push(...valueProblems(column, facts));
    return column;
  });
  for (const message of distinct(roleProblems(columns, survey, chosen)))
    problems.push({ option: "column", message });
  return {
    columns,
    timezone: options.timezone,
    problems,
    notes: notesOn(columns, survey, options.timezone),
  };
}
