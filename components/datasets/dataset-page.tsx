"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useState } from "react";
import { PageHeader, PageMain } from "@/components/shell/page";
import { TabLinks } from "@/components/shell/page-tabs";
import { CopyIdButton } from "@/components/ui/copy-button";
import { KeyColors } from "@/components/ui/key-colors";
import { DATASETS_PATH, datasetPath } from "@/lib/query/datasets/paths";
import type { Dataset } from "@/lib/query/datasets/schema";
import { DatasetMenu } from "./dataset-menu";
import { ExamplesTab } from "./examples-tab";
import { ExperimentsTab } from "./experiments-tab";
import { ScoringTab } from "./scoring-tab";
import { useDataset } from "./use-datasets";

const TABS = {
  experiments: { label: "Experiments", Tab: ExperimentsTab },
  examples: { label: "Examples", Tab: ExamplesTab },
  scoring: { label: "Scoring", Tab: ScoringTab },
};
const NAMES = Object.keys(TABS) as (keyof typeof TABS)[];

export function DatasetPage({ initial }: { initial: Dataset }) {
  const dataset = useDataset(initial);
  // It opens on what there is to see or do, and stays there when an experiment arrives.
  const [first] = useState<keyof typeof TABS>(
    initial.experimentCount > 0 ? "experiments" : "examples",
  );
  const [current] = useQueryState("tab", parseAsStringLiteral(NAMES).withDefault(first));
  const { Tab } = TABS[current];
  const tabs = NAMES.map((name) => ({
    label: TABS[name].label,
    href: `${datasetPath(dataset.id)}?tab=${name}`,
    isCurrent: name === current,
  }));
  return (
    <KeyColors keys={[]}>
      <PageHeader
        title={dataset.name}
        parents={[{ href: DATASETS_PATH, label: "Datasets" }]}
        actions={<DatasetMenu ownPage dataset={dataset} />}
      >
        <CopyIdButton id={dataset.id} label="Copy dataset ID" />
        <TabLinks label="Dataset" tabs={tabs} />
      </PageHeader>
      <PageMain>
        <div className="flex min-h-0 flex-col gap-3 px-5 py-4">
          {dataset.description && (
            <p className="wrap-anywhere line-clamp-3 shrink-0 text-muted-foreground">
              {dataset.description}
            </p>
          )}
          <Tab dataset={dataset} />
        </div>
      </PageMain>
    </KeyColors>
  );
}
