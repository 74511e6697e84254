import { useQuery } from "@tanstack/react-query";
import { RestoreButton } from "@/components/composites/restore-button";
import { fetchJson } from "@/components/data/fetch-json";
import { Time } from "@/components/format/time";
import { Badge } from "@/components/ui/badge";
import { ErrorState } from "@/components/ui/error-state";
import { Sheet, SheetBody } from "@/components/ui/sheet";
import { Skeleton } from "@/components/ui/skeleton";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { MethodDiff } from "./method-diff";

interface VersionsSheetProps {
  evaluator: OnlineEvaluator;
  onClose: () => void;
}

export function VersionsSheet({ evaluator: { id, name }, onClose }: VersionsSheetProps) {
  const {
    data: versions,
    error,
    refetch,
  } = useQuery({
    queryKey: ["evaluator versions", id],
    queryFn: ({ signal }) => fetchJson(`/api/ui/evaluators/${id}/versions`, { signal }),
  });
  return (
    <Sheet
      title={`History of ${name}`}
      description="Restoring saves a new version, which scores new runs. Earlier scores stay until you backfill."
      className="w-180"
      onClose={onClose}
    >
      <SheetBody>
        {error && <ErrorState error={error} onRetry={refetch} />}
        {!versions && !error && <Skeleton className="h-28 rounded-lg" />}
        <ol className="flex flex-col gap-3">
          {versions?.map(({ version, method, createdAt }, index) => (
            <li
              key={version}
              aria-label={`Version ${version}`}
              className="overflow-hidden rounded-lg border"
            >
              <div className="flex h-11 items-center gap-2 pr-2 pl-3.5">
                <h3 className="font-medium">Version {version}</h3>
                <Time value={createdAt} className="mr-auto text-muted-foreground text-xs" />
                {JSON.stringify(method) === JSON.stringify(versions[0]?.method) ? (
                  <Badge tone={index === 0 ? "accent" : "neutral"} className="mr-1.5">
                    {index === 0 ? "Current" : "Same as current"}
                  </Badge>
                ) : (
                  <RestoreButton of="evaluator" id={id} version={version} users={[]} />
                )}
              </div>
              <MethodDiff before={versions[index + 1]?.method} after={method} />
            </li>
          ))}
        </ol>
      </SheetBody>
    </Sheet>
  );
}
