import { AlertsTab } from "@/components/alerts/alerts-tab";

export const metadata = { title: "Alerts" };

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  return <AlertsTab projectId={(await params).id} />;
}
