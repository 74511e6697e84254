import type { IncomingMessage } from "node:http";
import { isLoopback } from "./loopback";
import { publicOrigin } from "./origin";

const READS = new Set(["GET", "HEAD", "OPTIONS"]);
const PROXY_HEADERS = [
  "x-forwarded-for",
  "x-forwarded-host",
  "x-real-ip",
  "cf-connecting-ip",
  "true-client-ip",
];

/**
 * Why a request may not be served, if it may not. There are no accounts, so being on this machine
 * is the only proof of access, and neither a proxy nor a web page may lend it to someone else.
 */
export function refusalOf(request: IncomingMessage): string | undefined {
  const { host = "" } = request.headers;
  if (!isLoopback(host)) {
    return `Host: Steelyard answers only on this machine. Use ${publicOrigin()}.`;
  }
  if (!forwardedHosts(request).every(isLoopback)) {
    return "A proxy forwarded this request from elsewhere. Steelyard answers only on this machine.";
  }
  const isWrite = !READS.has(request.method ?? "") || request.headers.upgrade === "websocket";
  if (isWrite && isCrossOrigin(request)) {
    return "Origin: a page from another origin may not write to Steelyard.";
  }
  return undefined;
}

function forwardedHosts({ headers }: IncomingMessage): string[] {
  const listed = PROXY_HEADERS.flatMap((name) => headers[name]?.toString().split(",") ?? []);
  const standard = (headers.forwarded ?? "").matchAll(/\b(?:for|host)="?([^";,]*)/gi);
  return [...listed, ...Array.from(standard, ([, host = ""]) => host)].map((host) => host.trim());
}

function isCrossOrigin({ headers }: IncomingMessage): boolean {
  const site = headers["sec-fetch-site"];
  if (site === "cross-site" || site === "same-site") return true;
  // Browsers name the origin of every write; SDKs name none.
  const { origin } = headers;
  return origin !== undefined && origin !== `http://${headers.host}` && origin !== publicOrigin();
}
