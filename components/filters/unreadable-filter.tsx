import { FilterX } from "lucide-react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

/** Takes the place of the results. The filter bar says what is wrong. */
export function UnreadableFilter({
  onClear,
  className,
}: {
  onClear: () => void;
  className?: string;
}) {
  return (
    <EmptyState
      icon={<FilterX />}
      title="This filter cannot be read"
      description="Correct it above, or clear it."
      className={className}
    >
      <Button onClick={onClear}>Clear filter</Button>
    </EmptyState>
  );
}
