import { notFound } from "next/navigation";
import { DatasetPage } from "@/components/datasets/dataset-page";
import { orNull } from "@/lib/base/errors";
import { getDataset } from "@/lib/query/datasets/read";

export const metadata = { title: "Dataset" };

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  const dataset = (await orNull(getDataset((await params).id))) ?? notFound();
  return <DatasetPage key={dataset.id} initial={dataset} />;
}
