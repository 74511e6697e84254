import { SearchX } from "lucide-react";
import Link from "next/link";
import { MessagePage } from "@/components/shell/page";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export const metadata = { title: "Not found" };

export default function NotFound() {
  return (
    <MessagePage title="Not found">
      <EmptyState
        icon={<SearchX />}
        title="There is nothing at this address"
        description="The link may be incomplete, or what it pointed to has been deleted."
      >
        <Button asChild>
          <Link href="/projects">Go to Tracing</Link>
        </Button>
      </EmptyState>
    </MessagePage>
  );
}
