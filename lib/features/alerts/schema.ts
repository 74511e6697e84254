import { z } from "zod";
import { baseSchema } from "@/lib/base/edits";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { typedName } from "@/lib/base/text";
import type { Reading } from "@/lib/features/charts/schema";
import { outboundUrlSchema } from "@/lib/platform/http/outbound";
import { KIND_NAMES } from "./kinds";
import { type Rule, ruleSchema, type Verdict } from "./rule";

/** An address or secret that is left out stays as it was saved. */
const channelSchema = z.object({
  kind: z.enum(KIND_NAMES),
  url: outboundUrlSchema.optional(),
  secret: z.string().min(16, "Use at least 16 characters.").max(256).optional(),
  /** A saved destination, in place of an address. */
  destinationId: uuidSchema.optional(),
});
export type ChannelInput = z.output<typeof channelSchema>;

export const destinationSchema = z.object({
  id: uuidSchema.optional(),
  /** The project that may use a new one. */
  projectId: uuidSchema,
  name: typedName(LIMITS.nameLength, "Enter a name."),
  channel: channelSchema.omit({ destinationId: true }),
});

/** A destination as anyone may see it. Its address and secret never leave the server. */
export interface Destination {
  id: string;
  name: string;
  kind: ChannelInput["kind"];
  host: string;
  /** The projects that may use it. */
  projectIds: string[];
  /** The project of each alert that does. */
  usedIn: string[];
}

export const alertRefSchema = z.object({ projectId: uuidSchema, id: uuidSchema });
export type AlertRef = z.output<typeof alertRefSchema>;

export const alertSchema = alertRefSchema.partial({ id: true }).extend({
  name: typedName(LIMITS.nameLength, "Enter a name."),
  rule: ruleSchema,
  channel: channelSchema,
  base: baseSchema,
});
export type AlertInput = z.output<typeof alertSchema>;

/** `new` has not been checked yet, and `broken` cannot be. */
export type AlertState = Verdict | "new" | "broken";

/** A window's reading. `to` is exclusive. */
export type WindowReading = Reading & { from: string; to: string };

export interface Alert extends AlertRef {
  name: string;
  rule: Rule;
  channel: Pick<Destination, "kind" | "host">;
  destinationId: string;
  destinationName: string;
  paused: boolean;
  state: AlertState;
  stateSince: string;
  /** It has fired and not yet recovered. */
  fired: boolean;
  reading: WindowReading | null;
  /** Why it cannot be checked. */
  problem: string | null;
  /** Notices that have yet to arrive, once the oldest of them has been tried in vain. */
  waiting: number;
  /** Whether the newest firing or recovery that was tried, or a test since, did not arrive. */
  undelivered: boolean;
}

export type Notice = {
  id: string;
  event: "firing" | "recovered" | "test";
  createdAt: string;
  alert: { id: string | null; name: string };
  project: { id: string; name: string };
  rule: Rule;
  reading: WindowReading;
};

/** What came of one try. */
export type Answer = {
  at: string;
  ok: boolean;
  /** Null where the receiver did not answer. */
  status: number | null;
  /** The start of its reply, or why there was none. */
  text: string;
};

export interface Delivery {
  notice: Notice;
  status: "pending" | "delivered" | "failed";
  nextTryAt: string;
  answers: Answer[];
}

export interface WindowHistory {
  /** Each window ends this long after the one before. */
  stepMinutes: number;
  windows: WindowReading[];
}
