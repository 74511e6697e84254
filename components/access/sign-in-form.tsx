"use client";

import { TextField } from "@/components/ui/text-field";
import { Doorway } from "./doorway";
import { EntryForm } from "./entry-form";

export function SignInForm({ next }: { next: string }) {
  return (
    <Doorway
      title="Sign in to Steelyard"
      footer="No account, or a forgotten password? Ask an admin for a link."
    >
      <EntryForm route="sign-in" next={next} submitLabel="Sign in">
        <TextField
          required
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          autoFocus
        />
        <TextField
          required
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
        />
      </EntryForm>
    </Doorway>
  );
}
