import { RotateCw, TriangleAlert } from "lucide-react";
import { Button } from "./button";
import { EmptyState } from "./empty-state";

interface ErrorStateProps {
  title?: string;
  error: Error;
  onRetry?: () => void;
  className?: string;
}

export function ErrorState({
  title = "This could not be loaded",
  error,
  onRetry,
  className,
}: ErrorStateProps) {
  return (
    <div role="alert">
      <EmptyState
        icon={<TriangleAlert className="text-danger" />}
        title={title}
        description={error.message}
        className={className}
      >
        {onRetry && (
          <Button onClick={() => onRetry()}>
            <RotateCw />
            Try again
          </Button>
        )}
      </EmptyState>
    </div>
  );
}
