import { notFound } from "next/navigation";
import { ExperimentsPage } from "@/components/compare/experiments/experiments-page";
import { PageHeader, PageMain } from "@/components/shell/page";
import { orNull } from "@/lib/base/errors";
import { listExperiments } from "@/lib/query/datasets/experiments";
import { DATASETS_PATH, datasetPath } from "@/lib/query/datasets/paths";
import { getDataset } from "@/lib/query/datasets/read";

export const metadata = { title: "Compare experiments" };

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  const dataset = (await orNull(getDataset((await params).id))) ?? notFound();
  const experiments = await listExperiments(dataset.id);
  const parents = [
    { href: DATASETS_PATH, label: "Datasets" },
    { href: datasetPath(dataset.id), label: dataset.name },
  ];
  return (
    <>
      <PageHeader title={metadata.title} parents={parents} />
      <PageMain>
        <ExperimentsPage
          datasetId={dataset.id}
          experiments={experiments.map(({ id, name, createdAt, scoredBy }) => ({
            id,
            name,
            createdAt,
            scoredBy,
          }))}
        />
      </PageMain>
    </>
  );
}
