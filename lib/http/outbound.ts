import { lookup } from "node:dns";
import { BlockList, isIP, isIPv6, type LookupFunction } from "node:net";
import { Agent, type RequestInit, fetch as undiciFetch } from "undici";
import { z } from "zod";
import { UserError } from "@/lib/errors";

// Cloud machines serve their credentials from these.
const linkLocal = new BlockList();
linkLocal.addSubnet("169.254.0.0", 16);
linkLocal.addSubnet("fe80::", 10, "ipv6");
linkLocal.addAddress("fd00:ec2::254", "ipv6");

const LINK_LOCAL = "Steelyard does not call link-local addresses.";

export const isLinkLocal = (address: string) =>
  isIP(address) !== 0 && linkLocal.check(address, isIPv6(address) ? "ipv6" : "ipv4");

const hostOf = (url: string) => new URL(url).hostname.replace(/^\[|\]$/g, "");

const EXPECTED = "Enter an address that starts with http:// or https://.";

export const outboundUrlSchema = z
  .string({ error: EXPECTED })
  .trim()
  .max(2000)
  .refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), { error: EXPECTED, abort: true })
  .refine(
    (url) => !new URL(url).username && !new URL(url).password,
    "Leave the user name and password out.",
  )
  .refine((url) => !isLinkLocal(hostOf(url)), LINK_LOCAL);

/** Checks the very addresses that will be dialled, so a name cannot change its answer in between. */
export const guardLookup =
  (resolve: LookupFunction): LookupFunction =>
  (hostname, options, done) =>
    resolve(hostname, options, (error, found, family) => {
      const addresses = error
        ? []
        : [found].flat().map((one) => (typeof one === "string" ? one : one.address));
      done(addresses.some(isLinkLocal) ? new Error(LINK_LOCAL) : error, found, family);
    });

const dispatcher = new Agent({ connect: { lookup: guardLookup(lookup) } });

/** `fetch` for addresses that users configure. A redirect is returned, not followed. */
export const outboundFetch: typeof fetch = async (input, init) => {
  const url = String(input);
  if (isLinkLocal(hostOf(url))) throw new UserError(422, LINK_LOCAL);
  const options = { ...(init as RequestInit), redirect: "manual", dispatcher } as const;
  return (await undiciFetch(url, options)) as unknown as Response;
};
