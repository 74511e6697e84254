import { notFound, redirect } from "next/navigation";
import { toUuid } from "@/lib/base/ids";
import { examplePath } from "@/lib/query/datasets/paths";

/** The example link that the SDKs print. */
export default async function ExampleLink({
  params,
}: {
  params: Promise<{ id: string; exampleId: string }>;
}) {
  const { id, exampleId } = await params;
  redirect(examplePath(toUuid(id) ?? notFound(), toUuid(exampleId) ?? notFound()));
}
