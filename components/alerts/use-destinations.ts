import { useQuery } from "@tanstack/react-query";
import { useCan } from "@/components/access/person";
import { fetchJson } from "@/components/data/fetch-json";

/** Those that the person may choose for an alert of this project. */
export function useDestinations(projectId: string) {
  const isAdmin = useCan("admin");
  return useQuery({
    queryKey: ["destinations"],
    queryFn: ({ signal }) => fetchJson("/api/ui/destinations", { signal }),
    select: (all) => all.filter(({ projectIds }) => isAdmin || projectIds.includes(projectId)),
  });
}
