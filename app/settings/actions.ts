"use server";

import { z } from "zod";
import { linkTo } from "@/lib/access/caller";
import { createKey, revokeKey } from "@/lib/access/keys";
import { cancelLink, createResetLink, createSetupLink, invite } from "@/lib/access/links";
import { removeMember, setRole } from "@/lib/access/members";
import { requireMember } from "@/lib/access/policy";
import { currentMember } from "@/lib/access/protection";
import {
  emailSchema,
  invitationSchema,
  newKeySchema,
  passwordChangeSchema,
  roleChangeSchema,
} from "@/lib/access/schema";
import { changePassword } from "@/lib/access/sign-in";
import { action } from "@/lib/http/action";
import { uuidSchema } from "@/lib/ids";

export const changePasswordAction = action(
  passwordChangeSchema,
  (input) => changePassword(requireMember(), input),
  "viewer",
);

export const setupLinkAction = action(z.void(), createSetupLink, "admin");
export const inviteAction = action(
  invitationSchema,
  async (input) => linkTo(await invite(input, requireMember())),
  "admin",
);
export const resetLinkAction = action(
  emailSchema,
  async (email) => linkTo(await createResetLink(email, requireMember())),
  "admin",
);
export const cancelInvitationAction = action(uuidSchema, cancelLink, "admin");
export const setRoleAction = action(roleChangeSchema, ({ id, role }) => setRole(id, role), "admin");
export const removeMemberAction = action(uuidSchema, removeMember, "admin");
export const createKeyAction = action(
  newKeySchema,
  (input) => createKey(input, currentMember()),
  "admin",
);
export const revokeKeyAction = action(uuidSchema, revokeKey, "admin");
