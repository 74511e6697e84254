"use client";

import { MessagePage } from "@/components/shell/page";
import { ErrorState } from "@/components/ui/error-state";

export default function ErrorPage({ error }: { error: Error & { digest?: string } }) {
  // Next replaces the message of a server error with a digest, which the log repeats.
  const shown = error.digest
    ? new Error(`The server’s log has the cause, under ${error.digest}.`)
    : error;
  return (
    <MessagePage title="Error">
      <ErrorState
        title="This page could not be shown"
        error={shown}
        onRetry={() => window.location.reload()}
      />
    </MessagePage>
  );
}
