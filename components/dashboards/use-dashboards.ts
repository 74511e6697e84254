import { queryOptions, useQuery } from "@tanstack/react-query";
import { fetchJson } from "@/components/data/fetch-json";
import type { Dashboard } from "@/lib/features/dashboards/schema";
import type { ProjectSummary } from "@/lib/query/projects/schema";

/** How often an open dashboard asks again, in milliseconds. */
export const REFRESH_INTERVAL = 30_000;

export const useDashboards = () =>
  useQuery({
    queryKey: ["dashboards"],
    queryFn: ({ signal }) => fetchJson("/api/ui/dashboards", { signal }),
  });

export const dashboardQuery = (id: string) =>
  queryOptions({
    queryKey: ["dashboard", id],
    queryFn: ({ signal }) => fetchJson(`/api/ui/dashboards/${id}`, { signal }),
  });

export const useDashboard = (initial: Dashboard) =>
  useQuery({
    ...dashboardQuery(initial.id),
    initialData: initial,
    refetchInterval: REFRESH_INTERVAL,
  });

const byActivity = (projects: ProjectSummary[]) =>
  projects.toSorted((a, b) => (b.lastActivity ?? "").localeCompare(a.lastActivity ?? ""));

/** The most recently active first. */
export const useProjects = () =>
  useQuery({
    queryKey: ["projects"],
    queryFn: ({ signal }) => fetchJson("/api/ui/projects", { signal }),
    select: byActivity,
  });
