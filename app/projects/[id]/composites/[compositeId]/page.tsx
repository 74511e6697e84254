import { notFound } from "next/navigation";
import { cache } from "react";
import { CompositePage } from "@/components/explain/composite-page";
import { orNull } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { listComposites } from "@/lib/features/composites/read";

interface Props {
  params: Promise<{ id: string; compositeId: string }>;
}

/** An experiment shows its dataset's composites as its own. */
const find = cache(async (id: string, compositeId: string) => {
  const projectId = toUuid(id);
  const composites = projectId ? await orNull(listComposites(projectId)) : [];
  return composites?.find((composite) => composite.id === toUuid(compositeId));
});

export async function generateMetadata({ params }: Props) {
  const { id, compositeId } = await params;
  return { title: (await find(id, compositeId))?.name };
}

export default async function Page({ params }: Props) {
  const { id, compositeId } = await params;
  const composite = (await find(id, compositeId)) ?? notFound();
  return <CompositePage key={composite.id} initial={composite} />;
}
