import { invalid } from "@/lib/base/errors";
import { seal } from "@/lib/base/secrets/seal";
import { requireRole } from "@/lib/platform/access/policy";
import type { AlertDestination } from "@/lib/platform/db/generated/client";
import { KINDS } from "./kinds";
import type { ChannelInput } from "./schema";

export type SealedChannel = Pick<
  AlertDestination,
  "channel" | "host" | "sealedUrl" | "sealedSecret"
>;

/** The channel as it is stored, with whatever was left out taken from the `saved` one. */
export function sealChannel({ kind, url, secret }: ChannelInput, saved?: SealedChannel) {
  if (url || secret) requireRole("admin");
  const kept = saved?.channel === kind ? saved : undefined;
  const address = url ? { host: new URL(url).host, sealedUrl: seal(url) } : kept;
  if (!address) throw invalid("channel.url", "Enter the address to send to.");
  const { host, sealedUrl } = address;
  const maker = KINDS[kind].secret;
  // A chat's secret belongs to the bot at its address.
  const keptSecret = maker === "theirs" && url ? null : (kept?.sealedSecret ?? null);
  const sealedSecret = maker && secret ? seal(secret) : keptSecret;
  if (maker === "ours" && !sealedSecret) throw invalid("channel.secret", "Enter a signing secret.");
  return { channel: kind, host, sealedUrl, sealedSecret };
}
