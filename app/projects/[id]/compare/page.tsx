import { ComparePage } from "@/components/compare/compare-page";

export const metadata = { title: "Compare" };

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  return <ComparePage projectId={(await params).id} />;
}
