import type { QueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { signInPath } from "@/lib/access/paths";
import { isUserError } from "@/lib/errors";

/** A sign-in can end while a page is open. The next read then leads to signing in, and back. */
export function useSignInWhenRefused(client: QueryClient): void {
  useEffect(
    () =>
      client.getQueryCache().subscribe((event) => {
        if (event.type !== "updated" || event.action.type !== "error") return;
        const { error } = event.action;
        if (isUserError(error) && error.status === 401) {
          window.location.assign(signInPath(window.location.pathname + window.location.search));
        }
      }),
    [client],
  );
}
