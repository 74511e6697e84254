import { useQuery } from "@tanstack/react-query";
import { Pencil, Sigma } from "lucide-react";
import Link from "next/link";
import { borrowAction } from "@/app/datasets/actions";
import { useCan } from "@/components/access/person";
import { FormulaView } from "@/components/composites/formula-view";
import { useProjects } from "@/components/dashboards/use-dashboards";
import { fetchJson } from "@/components/data/fetch-json";
import { useAction } from "@/components/data/use-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { Field } from "@/components/ui/field";
import { KeyChip } from "@/components/ui/key-chip";
import { Select } from "@/components/ui/select";
import { SkeletonRows, Table, TableFrame, Td, Th, Tr } from "@/components/ui/table";
import type { Dataset } from "@/lib/query/datasets/schema";
import { projectPath } from "@/lib/query/projects/paths";

const OWN = "own";

export function ScoringTab({ dataset: { id, borrowsFrom } }: { dataset: Dataset }) {
  const mayEdit = useCan("editor");
  const projects = useProjects();
  const borrow = useAction(borrowAction);
  const { data, error, isLoadingError, refetch } = useQuery({
    queryKey: ["dataset scoring", id, borrowsFrom],
    queryFn: ({ signal }) => fetchJson(`/api/ui/datasets/${id}/scoring`, { signal }),
  });
  const lenders = projects.data?.map(({ id, name }) => ({ value: id, label: `Those of ${name}` }));
  const edit = (label: string) => (
    <Button asChild>
      <Link href={`${projectPath(borrowsFrom ?? id)}/evaluators`} prefetch={false}>
        <Pencil className="text-muted-foreground" /> {label}
      </Link>
    </Button>
  );
  const editLabel = !mayEdit
    ? "Open evaluators"
    : data?.lenderName
      ? `Edit in ${data.lenderName}`
      : "Edit evaluators";
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-3">
        <Field
          label="Evaluators and composites"
          error={projects.error?.message}
          hint={
            borrowsFrom
              ? "Experiments are scored as that project's traces are. The dataset's own are kept for when you switch back."
              : "Borrow a project's to make offline and online scores mean the same."
          }
        >
          {(control) => (
            <Select
              {...control}
              className="w-80 max-w-full"
              disabled={!mayEdit}
              value={borrowsFrom ?? OWN}
              options={[{ value: OWN, label: "This dataset's own" }, ...(lenders ?? [])]}
              onChange={(value) => borrow.mutate({ id, borrowsFrom: value === OWN ? null : value })}
            />
          )}
        </Field>
        {edit(editLabel)}
      </div>
      <TableFrame>
        {isLoadingError ? (
          <ErrorState title="The scoring could not be loaded" error={error} onRetry={refetch} />
        ) : data && data.composites.length + data.evaluators.length === 0 ? (
          <EmptyState
            icon={<Sigma />}
            title="No evaluators or composites yet"
            description="The scores that your code gives in evaluate show without any. Add a composite to make one number of them, or an evaluator that reads the reference answer."
          />
        ) : (
          <Table aria-label="Scoring" className="table-fixed">
            <thead>
              <tr>
                <Th className="w-1/4">Name</Th>
                <Th className="w-40">Type</Th>
                <Th>Scores</Th>
              </tr>
            </thead>
            <tbody>
              {!data && <SkeletonRows columns={3} />}
              {data?.composites.map((composite) => (
                <Tr key={composite.id}>
                  <Td className="truncate font-medium">{composite.name}</Td>
                  <Td className="text-muted-foreground">Composite</Td>
                  <Td className="py-2">
                    <FormulaView formula={composite} className="text-xs" />
                  </Td>
                </Tr>
              ))}
              {data?.evaluators.map(({ id, name, type, keys, paused }) => (
                <Tr key={id}>
                  <Td className="truncate font-medium">
                    {name} {paused && <Badge>Paused</Badge>}
                  </Td>
                  <Td className="text-muted-foreground">
                    {type === "code" ? "Code" : "LLM-as-a-judge"}
                  </Td>
                  <Td className="space-x-1 truncate">
                    {keys.map((key) => (
                      <KeyChip key={key} name={key} />
                    ))}
                  </Td>
                </Tr>
              ))}
            </tbody>
          </Table>
        )}
      </TableFrame>
    </>
  );
}
