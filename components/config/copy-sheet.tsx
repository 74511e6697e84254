import { skipToken, useQuery } from "@tanstack/react-query";
import { CircleCheck, FolderInput } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import { copyToProjectAction } from "@/app/projects/[id]/config-actions";
import { useProjects } from "@/components/dashboards/use-dashboards";
import { resultOf, useAction } from "@/components/data/use-action";
import { countOf } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { Field, FieldError } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { Sheet, SheetBody, SheetFooter } from "@/components/ui/sheet";
import { Skeleton } from "@/components/ui/skeleton";
import { projectPath } from "@/lib/query/projects/paths";
import type { CopyResult } from "@/lib/wire/config/copy";
import { describeProblem, type Kind } from "@/lib/wire/config/report";
import { ChangeList } from "./change-list";

interface CopySheetProps {
  /** The projects that it can be copied from. Only a dashboard has several. */
  sources: string[];
  /** Without one, all of the project's definitions are copied. */
  item?: { kind: Kind; id: string; name: string };
  onClose: () => void;
}

const NONE = "none";

function Preview({ result }: { result: CopyResult }) {
  if ("problems" in result) {
    return (
      <Notice role="alert">
        <p className="font-medium">This cannot be copied yet.</p>
        {result.problems.map(describeProblem).map((text) => (
          <p key={text} className="first-letter:uppercase">
            {text}
          </p>
        ))}
      </Notice>
    );
  }
  const { changes, project } = result.report;
  if (changes.length > 0) return <ChangeList changes={changes} />;
  const description = `Copying would change nothing in ${project.name}.`;
  return <EmptyState icon={<CircleCheck />} title="Nothing to copy" description={description} />;
}

export function CopySheet({ sources, item, onClose }: CopySheetProps) {
  const router = useRouter();
  const projects = useProjects();
  const [from = "", setFrom] = useState(sources[0]);
  const [chosen, setChosen] = useState<string>();
  const options = projects.data?.map(({ id, name }) => ({ value: id, label: name })) ?? [];
  const targets = options.filter(({ value }) => value !== from);
  const target = targets.find(({ value }) => value === chosen);
  const input = target && { from, to: target.value, item };
  const preview = useQuery({
    queryKey: ["copy-preview", input],
    queryFn: input ? () => resultOf(copyToProjectAction(input)) : skipToken,
    // What is copied must be what was read, so it never changes under the reader's eyes.
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    retry: false,
  });
  const ready = preview.data && "report" in preview.data ? preview.data : undefined;
  const count = ready?.report.changes.length ?? 0;
  const copy = useAction(copyToProjectAction, {
    onError: () => void preview.refetch(),
    onSuccess(result, { to }) {
      if ("problems" in result) return;
      const open = { label: "Open", onClick: () => router.push(`${projectPath(to)}/evaluators`) };
      toast.success(`Copied to ${result.report.project.name}`, { action: open });
      onClose();
    },
  });
  const failed = [projects, preview].find(({ error }) => error);

  return (
    <Sheet
      title={item ? `Copy “${item.name}” to a project` : "Copy definitions to a project"}
      description={
        item
          ? "The composites and evaluators that it needs go with it."
          : "Composites, evaluators, review queues, alerts, views and dashboards. No traces are copied."
      }
      onClose={onClose}
    >
      <SheetBody className="flex flex-col gap-4 *:shrink-0">
        {sources.length > 1 && (
          <Field label="Take the charts of">
            {(control) => (
              <Select
                {...control}
                value={from}
                onChange={setFrom}
                options={options.filter(({ value }) => sources.includes(value))}
              />
            )}
          </Field>
        )}
        {targets.length > 0 && (
          <Field
            label="Project"
            hint="What it has under the same names is replaced. Nothing else changes."
          >
            {(control) => (
              <Select
                {...control}
                value={target?.value ?? NONE}
                options={
                  target ? targets : [{ value: NONE, label: "Choose a project" }, ...targets]
                }
                onChange={(id) => {
                  copy.reset();
                  setChosen(id);
                }}
              />
            )}
          </Field>
        )}
        {failed?.error ? (
          <ErrorState
            title="The changes could not be shown"
            error={failed.error}
            onRetry={failed.refetch}
          />
        ) : projects.isPending || preview.isLoading ? (
          <Skeleton className="h-24" />
        ) : targets.length === 0 ? (
          <EmptyState
            icon={<FolderInput />}
            title="There is no other project"
            description="Create one under Tracing, then copy to it."
          />
        ) : (
          preview.data && <Preview result={preview.data} />
        )}
      </SheetBody>
      <SheetFooter>
        <div className="min-w-0 flex-1">
          <FieldError>{copy.error?.message}</FieldError>
        </div>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          disabled={count === 0 || preview.isFetching}
          loading={copy.isPending}
          onClick={() => input && ready && copy.mutate({ ...input, seen: ready.digest })}
        >
          {count > 0 ? `Copy ${countOf(count, "item")}` : "Copy"}
        </Button>
      </SheetFooter>
    </Sheet>
  );
}
