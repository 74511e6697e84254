import type { ReactNode } from "react";
import { Button } from "./button";

interface LoadMoreProps {
  query: { isFetchingNextPage: boolean; fetchNextPage(): unknown };
  /** Before the button. */
  children?: ReactNode;
}

/** The foot of a paged table. */
export function LoadMore({ query, children }: LoadMoreProps) {
  return (
    <div className="sticky left-0 flex items-center justify-center gap-3 border-t p-2.5">
      {children}
      <Button size="sm" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        Load more
      </Button>
    </div>
  );
}
