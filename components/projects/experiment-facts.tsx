import Link from "next/link";
import { CompareButton } from "@/components/compare/compare-button";
import { formatScore } from "@/components/format/numbers";
import { DATASETS_PATH, datasetPath, experimentsPath } from "@/lib/query/datasets/paths";
import type { Standing } from "@/lib/query/datasets/standing";

export const datasetParents = ({ id, name }: Standing["dataset"]) => [
  { href: DATASETS_PATH, label: "Datasets" },
  { href: datasetPath(id), label: name },
];

type ExperimentFactsProps = Standing & { id: string; summaries: { key: string; mean: number }[] };

export function ExperimentFacts({
  id,
  dataset,
  version,
  latestVersion,
  summaries,
}: ExperimentFactsProps) {
  return (
    <section
      aria-label="Experiment"
      className="flex shrink-0 flex-wrap items-center gap-x-6 gap-y-1 border-b bg-subtle px-5 py-2 text-muted-foreground"
    >
      <p className="wrap-anywhere mr-auto">
        This experiment ran on version {version} of{" "}
        <Link
          href={datasetPath(dataset.id)}
          className="text-foreground underline underline-offset-2"
        >
          {dataset.name}
        </Link>
        . {version !== latestVersion && `The dataset is now at version ${latestVersion}.`}
      </p>
      {summaries.length > 0 && (
        <dl aria-label="Summary scores" className="flex flex-wrap gap-x-4">
          {summaries.map(({ key, mean }) => (
            <div key={key} title="From a summary evaluator" className="flex min-w-0 gap-1.5">
              <dt className="truncate">{key}</dt>
              <dd className="font-medium text-foreground tabular-nums">{formatScore(mean)}</dd>
            </div>
          ))}
        </dl>
      )}
      <CompareButton size="sm" href={experimentsPath(dataset.id, undefined, id)} />
    </section>
  );
}
