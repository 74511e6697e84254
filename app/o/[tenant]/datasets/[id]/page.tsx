import { notFound, redirect } from "next/navigation";
import { toUuid } from "@/lib/base/ids";
import { datasetPath } from "@/lib/query/datasets/paths";

/** The dataset link that the SDKs print. */
export default async function DatasetLink({ params }: { params: Promise<{ id: string }> }) {
  redirect(datasetPath(toUuid((await params).id) ?? notFound()));
}
