"use client";

import { Database, Plus } from "lucide-react";
import Link from "next/link";
import { parseAsBoolean, useQueryState } from "nuqs";
import { formatCount, MISSING } from "@/components/format/numbers";
import { TimeAgo } from "@/components/format/time";
import { PageHeader, PageMain } from "@/components/shell/page";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { ActionsTh, SkeletonRows, Table, TableFrame, Td, Th, Tr } from "@/components/ui/table";
import { datasetPath } from "@/lib/query/datasets/paths";
import type { Dataset } from "@/lib/query/datasets/schema";
import { DatasetDialog } from "./dataset-dialog";
import { DatasetMenu } from "./dataset-menu";
import { useDatasets } from "./use-datasets";

const STEPS = [
  [
    "1. Gather examples",
    "Choose Add to dataset on traces that went wrong, or import a spreadsheet.",
  ],
  [
    "2. Run an experiment",
    "Call evaluate from a LangSmith SDK for each version of your application.",
  ],
  ["3. Compare", "See which examples got worse, by the same scores that watch production."],
];

function DatasetTable({ datasets }: { datasets?: Dataset[] }) {
  return (
    <Table aria-label="Datasets" className="min-w-160 table-fixed">
      <thead>
        <tr>
          <Th>Name</Th>
          <Th numeric className="w-28">
            Examples
          </Th>
          <Th numeric className="w-28">
            Experiments
          </Th>
          <Th className="w-44 pl-8">Last experiment</Th>
          <Th className="w-36">Changed</Th>
          <ActionsTh className="w-14" />
        </tr>
      </thead>
      <tbody>
        {!datasets && <SkeletonRows columns={6} />}
        {datasets?.map((dataset) => (
          <Tr key={dataset.id}>
            <Td className="relative truncate">
              <Link
                href={datasetPath(dataset.id)}
                prefetch={false}
                className="font-medium after:absolute after:inset-0 hover:text-accent"
              >
                {dataset.name}
              </Link>
              <span className="ml-3 text-muted-foreground">{dataset.description}</span>
            </Td>
            <Td numeric>{formatCount(dataset.exampleCount)}</Td>
            <Td numeric>{formatCount(dataset.experimentCount)}</Td>
            <Td className="pl-8 text-muted-foreground">
              {dataset.lastExperimentAt ? <TimeAgo value={dataset.lastExperimentAt} /> : MISSING}
            </Td>
            <Td className="text-muted-foreground">
              <TimeAgo value={dataset.modifiedAt} />
            </Td>
            <Td>
              <DatasetMenu dataset={dataset} />
            </Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

export function DatasetsPage() {
  const [creating, setCreating] = useQueryState("new", parseAsBoolean.withDefault(false));
  const { data: datasets, error, isLoadingError, refetch } = useDatasets();
  const create = () => setCreating(true);
  return (
    <>
      <PageHeader
        title="Datasets"
        actions={
          <Button needs="editor" variant="primary" aria-label="New dataset" onClick={create}>
            <Plus /> Dataset
          </Button>
        }
      />
      <PageMain>
        <TableFrame className="mx-5 my-4">
          {isLoadingError ? (
            <ErrorState title="Datasets could not be loaded" error={error} onRetry={refetch} />
          ) : datasets?.length === 0 ? (
            <>
              <EmptyState
                icon={<Database />}
                title="No datasets yet"
                description="A dataset is a set of test cases, to try a new prompt or model on before you ship it."
              >
                <Button needs="editor" onClick={create}>
                  Create a dataset
                </Button>
              </EmptyState>
              <dl className="mx-auto grid max-w-3xl gap-6 px-6 pb-12 sm:grid-cols-3">
                {STEPS.map(([step, text]) => (
                  <div key={step}>
                    <dt className="font-medium">{step}</dt>
                    <dd className="mt-0.5 text-muted-foreground">{text}</dd>
                  </div>
                ))}
              </dl>
            </>
          ) : (
            <DatasetTable datasets={datasets} />
          )}
        </TableFrame>
      </PageMain>
      {creating && <DatasetDialog onClose={() => setCreating(null)} />}
    </>
  );
}
