// Set by the launcher and read by Next's bundles, which each have their own copy of this module.
const shared = globalThis as { steelyardOrigin?: string };

/** Where browsers and SDKs reach this server, such as `http://localhost:3000`. */
export const publicOrigin = (): string => shared.steelyardOrigin ?? "http://localhost:3000";

export function setPublicOrigin(origin: string): void {
  shared.steelyardOrigin = origin;
}
