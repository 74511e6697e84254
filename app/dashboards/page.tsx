import { DashboardsPage } from "@/components/dashboards/dashboards-page";

export const metadata = { title: "Dashboards" };

export default function Page() {
  return <DashboardsPage />;
}
