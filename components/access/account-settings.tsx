"use client";

import { LockOpen, LogOut } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { changePasswordAction, setupLinkAction } from "@/app/settings/actions";
import { useAction } from "@/components/data/use-action";
import { FormDialog } from "@/components/forms/form-dialog";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { FieldError } from "@/components/ui/field";
import { TextField } from "@/components/ui/text-field";
import { useCookieRoute } from "./entry-form";
import { ROLE_LABELS } from "./labels";
import { NewPasswordField } from "./new-password-field";
import { usePerson } from "./person";
import { SettingsSection } from "./settings-section";

export function AccountSettings() {
  const { member, role } = usePerson();
  const [changing, setChanging] = useState(false);
  const signOut = useCookieRoute("sign-out", "/sign-in");
  if (!member || !role) return <SignInIsOff />;
  return (
    <SettingsSection title="Your account" text="A sign-in lasts 30 days.">
      <div className="flex items-center gap-3 rounded-lg border p-4">
        <span
          aria-hidden
          className="flex size-9 shrink-0 items-center justify-center rounded-full bg-accent-soft font-semibold text-accent uppercase"
        >
          {[...member.name][0]}
        </span>
        <div className="min-w-0 flex-1">
          <p className="flex items-center gap-2 font-medium">
            <span className="truncate">{member.name}</span>
            <Badge>{ROLE_LABELS[role].label}</Badge>
          </p>
          <p className="truncate text-muted-foreground">{member.email}</p>
        </div>
        <Button onClick={() => setChanging(true)}>Change password</Button>
        <Button loading={signOut.isPending || signOut.isSuccess} onClick={() => signOut.mutate({})}>
          <LogOut />
          Sign out
        </Button>
      </div>
      <FieldError>{signOut.error?.message}</FieldError>
      {changing && <PasswordDialog onClose={() => setChanging(false)} />}
    </SettingsSection>
  );
}

function SignInIsOff() {
  const setUp = useAction(setupLinkAction, { onSuccess: (path) => window.location.assign(path) });
  return (
    <EmptyState
      className="rounded-lg border"
      icon={<LockOpen />}
      title="Sign-in is off"
      description="Steelyard answers only on this machine, where anyone may read and change everything. Once there is an admin, people sign in and applications need an API key. That cannot be undone."
    >
      <Button
        variant="primary"
        loading={setUp.isPending || setUp.isSuccess}
        onClick={() => setUp.mutate()}
      >
        Create the first admin
      </Button>
    </EmptyState>
  );
}

function PasswordDialog({ onClose }: { onClose: () => void }) {
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  const change = useAction(changePasswordAction, {
    inlineError: true,
    onSuccess() {
      onClose();
      toast.success("Password changed");
    },
  });
  return (
    <FormDialog
      title="Change password"
      description="This signs you out everywhere else."
      submitLabel="Change password"
      fields={["current", "password"]}
      action={change}
      onSubmit={() => change.mutate({ current, password })}
      onClose={onClose}
    >
      <TextField
        required
        label="Current password"
        type="password"
        autoComplete="current-password"
        data-autofocus
        error={change.error?.fields.current}
        onChange={setCurrent}
      />
      <NewPasswordField
        label="New password"
        error={change.error?.fields.password}
        onChange={setPassword}
      />
    </FormDialog>
  );
}
