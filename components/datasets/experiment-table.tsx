import Link from "next/link";
import { countOf, formatCost, formatCount, formatDuration } from "@/components/format/numbers";
import { Score } from "@/components/format/score";
import { TimeAgo } from "@/components/format/time";
import { ProjectMenu } from "@/components/projects/project-menu";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { KeyLabel } from "@/components/ui/key-chip";
import { ActionsTh, SkeletonRows, Table, Td, Th, Tr } from "@/components/ui/table";
import { runsPath } from "@/lib/features/charts/runs-path";
import { compare } from "@/lib/query/filters/tree";
import { projectPath } from "@/lib/query/projects/paths";
import { columnName } from "./experiment-chart";
import type { Experiments } from "./use-datasets";

interface ExperimentTableProps {
  data?: Experiments;
  /** The dataset's present version. */
  version: number;
  picked: string[];
  onPick: (id: string, isPicked: boolean) => void;
}

export function ExperimentTable({ data, version, picked, onPick }: ExperimentTableProps) {
  const columns = data?.columns ?? [];
  return (
    <Table aria-label="Experiments">
      <thead>
        <tr>
          <Th className="w-10">
            <span className="sr-only">Select</span>
          </Th>
          <Th>Experiment</Th>
          {columns.map((column) => (
            <Th key={columnName(column)} numeric>
              <KeyLabel name={column.key} composite={column.composite} className="max-w-44">
                {column.isSummary && <span className="font-normal">(summary)</span>}
              </KeyLabel>
            </Th>
          ))}
          <Th numeric>Traces</Th>
          <Th numeric>Errors</Th>
          <Th numeric>Median latency</Th>
          <Th numeric>Total cost</Th>
          <Th className="pl-6">Examples</Th>
          <Th>Started</Th>
          <ActionsTh className="w-14" />
        </tr>
      </thead>
      <tbody>
        {!data && <SkeletonRows columns={9} />}
        {data?.experiments
          .toReversed()
          .map(({ id, name, scores, traces, errors, ...experiment }) => (
            <Tr key={id} className={cn(picked.includes(id) && "bg-subtle")}>
              <Td>
                <Checkbox
                  aria-label={`Select ${name}`}
                  checked={picked.includes(id)}
                  onCheckedChange={(checked) => onPick(id, checked === true)}
                />
              </Td>
              <Td>
                <Link
                  href={projectPath(id)}
                  prefetch={false}
                  title={name}
                  className="block max-w-72 truncate font-medium hover:text-accent"
                >
                  {name}
                </Link>
              </Td>
              {columns.map((column, at) => {
                const { count = 0, value } = scores[at] ?? {};
                return (
                  <Td key={columnName(column)} numeric>
                    {count > 0 && count < traces && (
                      <span className="mr-2 text-muted-foreground text-xs">
                        {formatCount(count)} of {formatCount(traces)}
                      </span>
                    )}
                    <Score value={value} passMark={column.passMark} className="font-medium" />
                  </Td>
                );
              })}
              <Td numeric>{formatCount(traces)}</Td>
              <Td numeric>
                {errors === 0 ? (
                  0
                ) : (
                  <Link
                    href={runsPath(id, { filter: compare("eq", "status", "error") })}
                    prefetch={false}
                    aria-label={`${countOf(errors, "error")} in ${name}`}
                    className="font-medium text-danger hover:underline"
                  >
                    {formatCount(errors)}
                  </Link>
                )}
              </Td>
              <Td numeric>{formatDuration(experiment.latency)}</Td>
              <Td numeric>{formatCost(experiment.cost)}</Td>
              <Td className="pl-6 text-muted-foreground">
                {experiment.datasetVersion === version
                  ? `Version ${version}, current`
                  : `Version ${experiment.datasetVersion}`}
              </Td>
              <Td className="text-muted-foreground">
                <TimeAgo value={experiment.createdAt} />
              </Td>
              <Td>
                <ProjectMenu isExperiment project={{ id, name }} />
              </Td>
            </Tr>
          ))}
      </tbody>
    </Table>
  );
}
