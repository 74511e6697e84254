import { ChevronRight } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { DiffView } from "@/components/ui/diff-view";
import { withContext } from "@/lib/base/diff-lines";
import { type Change, KIND_NAMES } from "@/lib/wire/config/report";

const ACTIONS = {
  create: { tone: "success", label: "New" },
  update: { tone: "warning", label: "Replaced" },
  delete: { tone: "danger", label: "Deleted" },
} as const;

const MOST_UNFOLDED = 3;

export function ChangeList({ changes }: { changes: Change[] }) {
  return (
    <ul aria-label="Changes" className="flex flex-col gap-2">
      {changes.map(({ kind, name, action, diff }) => (
        <li key={`${kind} ${name}`} className="overflow-hidden rounded-lg border">
          <details className="group" open={action !== "create" || changes.length <= MOST_UNFOLDED}>
            <summary className="-outline-offset-2 flex cursor-pointer items-center gap-2 rounded-lg px-3 py-2 hover:bg-muted">
              <ChevronRight className="text-muted-foreground group-open:rotate-90" />
              <span className="truncate font-medium">{name}</span>
              <span className="mr-auto text-muted-foreground">{KIND_NAMES[kind]}</span>
              <Badge tone={ACTIONS[action].tone}>{ACTIONS[action].label}</Badge>
            </summary>
            <DiffView lines={withContext(diff)} />
          </details>
        </li>
      ))}
    </ul>
  );
}
