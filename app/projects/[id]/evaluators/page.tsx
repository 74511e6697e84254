import { EvaluatorsTab } from "@/components/evaluators/evaluators-tab";

export const metadata = { title: "Evaluators" };

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  return <EvaluatorsTab projectId={(await params).id} />;
}
