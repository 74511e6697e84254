"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { UNREACHABLE } from "@/components/data/fetch-json";
import { useHydrated } from "@/components/time/use-hydrated";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";

/** Posts to a route that sets the cookie, then loads `next` afresh, as whoever the cookie names. */
export function useCookieRoute(name: "sign-in" | "join" | "sign-out", next: string) {
  return useMutation({
    async mutationFn(fields: object) {
      const sent = { method: "POST", body: JSON.stringify(fields) };
      const response = await fetch(`/api/auth/${name}`, sent).catch(() => undefined);
      const isOutAlready = name === "sign-out" && response?.status === 401;
      if (response?.ok || isOutAlready) return window.location.replace(next);
      const { detail = UNREACHABLE } = (await response?.json().catch(() => ({}))) ?? {};
      throw new Error(detail.replace(/^(name|email|password): /, ""));
    },
  });
}

interface EntryFormProps {
  route: "sign-in" | "join";
  next: string;
  submitLabel: string;
  children: ReactNode;
}

export function EntryForm({ route, next, submitLabel, children }: EntryFormProps) {
  const send = useCookieRoute(route, next);
  const hydrated = useHydrated();
  return (
    <form
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        send.mutate(Object.fromEntries(new FormData(event.currentTarget)));
      }}
    >
      {children}
      <FieldError>{send.error?.message}</FieldError>
      <Button
        type="submit"
        variant="primary"
        disabled={!hydrated}
        loading={send.isPending || send.isSuccess}
      >
        {submitLabel}
      </Button>
    </form>
  );
}
