import { TZDate } from "@date-fns/tz";
import { format } from "date-fns";
import { KeyLabel } from "@/components/ui/key-chip";
import { NUMERIC, TIMED } from "@/lib/wire/import/guess-roles";
import { ROLES, type Role } from "@/lib/wire/import/options";
import type { Column, Plan } from "@/lib/wire/import/plan";
import { timeIn } from "@/lib/wire/import/read-row";
import { numberIn } from "@/lib/wire/import/read-scores";
import type { ColumnFacts } from "@/lib/wire/import/survey";
import { RoleTable } from "./role-table";

const LABELS: Record<Role, string> = {
  input: "Input",
  output: "Output",
  score: "Score",
  label: "Label",
  comment: "Comment",
  metadata: "Metadata",
  start_time: "Start time",
  end_time: "End time",
  latency: "Latency (s)",
  latency_ms: "Latency (ms)",
  name: "Name",
  run_type: "Run type",
  status: "Status",
  error: "Error",
  tags: "Tags",
  thread_id: "Thread",
  id: "Id",
  parent_id: "Parent's id",
  input_tokens: "Input tokens",
  output_tokens: "Output tokens",
  total_tokens: "Total tokens",
  total_cost: "Cost ($)",
  skip: "Leave out",
};
const OPTIONS = ROLES.map((value) => ({ value, label: LABELS[value] }));

/** A value as it will be stored, so that a misread date or number shows before the import. */
function asRead(text: string, column: Column, timezone: string): string {
  const time = TIMED.includes(column.role) && timeIn(text, column, timezone);
  if (time) return format(new TZDate(Date.parse(time), timezone), "MMM d, yyyy, HH:mm");
  const number = NUMERIC.includes(column.role) ? numberIn(text, column) : undefined;
  return number === undefined ? text : String(Number(number.toPrecision(7)));
}

interface ColumnTableProps {
  plan: Plan;
  /** In the order of the plan's columns. */
  facts: ColumnFacts[];
  onChoose: (name: string, role: Role) => void;
}

export function ColumnTable({ plan, facts, onChoose }: ColumnTableProps) {
  const columns = plan.columns.map((column, index) => ({
    ...column,
    label: column.role === "score" ? <KeyLabel name={column.name} /> : column.name,
    values: facts[index]?.samples.map(({ text }) => asRead(text, column, plan.timezone)),
  }));
  const hasTimes = plan.columns.some(({ role }) => TIMED.includes(role));
  const valuesHeading = hasTimes ? `First values (times in ${plan.timezone})` : undefined;
  return <RoleTable {...{ columns, valuesHeading, onChoose }} options={OPTIONS} />;
}
