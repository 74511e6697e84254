import { useQuery } from "@tanstack/react-query";
import { fetchJson, projectApi } from "@/components/data/fetch-json";
import { Time } from "@/components/format/time";
import { useUsers } from "@/components/names/users";
import { Badge } from "@/components/ui/badge";
import { ErrorState } from "@/components/ui/error-state";
import { KeyLabel } from "@/components/ui/key-chip";
import { Sheet, SheetBody } from "@/components/ui/sheet";
import { Skeleton } from "@/components/ui/skeleton";
import { type Difference, diffDefinitions } from "@/lib/features/composites/diff";
import type { Composite } from "@/lib/query/scores/composite";
import { FormulaView } from "./formula-view";
import { Shift } from "./preview-figures";
import { RestoreButton } from "./restore-button";

export function HistorySheet({
  composite,
  onClose,
}: {
  composite: Composite;
  onClose: () => void;
}) {
  const { id, projectId, name } = composite;
  const {
    data: versions,
    error,
    refetch,
  } = useQuery({
    queryKey: ["versions", id],
    queryFn: ({ signal }) =>
      fetchJson(projectApi(projectId, `composites/${id}/versions`), { signal }),
  });
  const { data: users, isPending } = useUsers(projectId, name);
  const newest = versions?.[0]?.definition;

  return (
    <Sheet
      title={`History of ${name}`}
      description="Restoring saves a new version under the present name, and rescores every run at once."
      onClose={onClose}
    >
      <SheetBody>
        {error && <ErrorState error={error} onRetry={refetch} />}
        {!versions && !error && <Skeleton className="h-28 rounded-lg" />}
        <ol className="flex flex-col gap-3">
          {versions?.map(
            ({ version, definition, createdAt, differences, restored, problem }, index) => {
              const isInForce = diffDefinitions(newest, restored).length === 0;
              return (
                <li key={version} aria-label={`Version ${version}`} className="rounded-lg border">
                  <div className="flex h-11 items-center gap-2 pr-2 pl-3.5">
                    <h3 className="font-medium">Version {version}</h3>
                    <Time value={createdAt} className="mr-auto text-muted-foreground text-xs" />
                    {isInForce ? (
                      <Badge tone={index === 0 ? "accent" : "neutral"} className="mr-1.5">
                        {index === 0 ? "Current" : "Same as current"}
                      </Badge>
                    ) : (
                      !problem &&
                      !isPending && <RestoreButton of="composite" {...{ id, version, users }} />
                    )}
                  </div>
                  <Differences differences={differences} isFirst={index === versions.length - 1} />
                  {problem && !isInForce && (
                    <p className="wrap-anywhere px-3.5 pb-3 text-warning text-xs">{problem}</p>
                  )}
                  <p className="rounded-b-lg border-t bg-subtle px-3.5 py-2">
                    <FormulaView formula={definition} className="text-xs" />
                  </p>
                </li>
              );
            },
          )}
        </ol>
      </SheetBody>
    </Sheet>
  );
}

function Differences({ differences, isFirst }: { differences: Difference[]; isFirst: boolean }) {
  return (
    <dl className="grid grid-cols-[minmax(0,1fr)_minmax(0,1fr)] gap-x-4 gap-y-1 px-3.5 pb-3">
      {differences.map(({ key, setting, before, after }) => (
        <div key={JSON.stringify([key, setting])} className="contents">
          <dt className="flex min-w-0 gap-1.5 text-muted-foreground">
            {key !== undefined && <KeyLabel name={key} className="text-foreground" />} {setting}
          </dt>
          <dd className="wrap-anywhere flex items-center gap-2 font-medium">
            <Shift before={isFirst ? after : before} after={after} />
            {setting === "weight" && !isFirst && !before && <Badge tone="success">Added</Badge>}
            {setting === "weight" && !after && <Badge tone="danger">Removed</Badge>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
