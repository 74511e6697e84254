import { useQuery } from "@tanstack/react-query";
import { CopyToProject } from "@/components/config/copy-to-project";
import { Dialog } from "@/components/ui/dialog";
import { distinct } from "@/lib/base/collections";
import { dashboardQuery } from "./use-dashboards";

export function CopyDashboard({ id, onClose }: { id: string; onClose: () => void }) {
  const { data, error } = useQuery(dashboardQuery(id));
  const live = data?.charts.filter(({ projectName }) => projectName !== null);
  if (error || live?.length === 0) {
    const description = error?.message ?? "This dashboard has no chart of any project.";
    return <Dialog title="Nothing to copy" {...{ description, onClose }} />;
  }
  if (!data || !live) return null;
  const sources = distinct(live.map(({ chart }) => chart.projectId));
  const item = { kind: "dashboards", id, name: data.name } as const;
  return <CopyToProject {...{ sources, item, onClose }} />;
}
