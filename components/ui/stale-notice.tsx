import { TriangleAlert } from "lucide-react";

/** Says that the numbers on show are old, because the last refresh failed. */
export function StaleNotice({ error }: { error: Error | null }) {
  if (!error) return null;
  return (
    <span role="status" className="inline-flex items-center gap-1.5 text-warning">
      <TriangleAlert />
      Not up to date. {error.message}
    </span>
  );
}
