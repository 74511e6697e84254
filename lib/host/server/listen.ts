import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "@/lib/base/errors";
import { StartupError } from "@/lib/base/startup-error";
import { during } from "@/lib/platform/access/caller";
import { asRequest } from "@/lib/platform/http/admission";
import { datasetsApiUrl } from "@/lib/platform/http/classic-routes";
import { describeFailure } from "@/lib/platform/http/failure";
import { admit, authorize } from "./guard";
import { observe } from "./observe";
import { sendError } from "./send-error";

export type App = {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  upgrade?(request: IncomingMessage, socket: Duplex, head: Buffer): void;
};

export type Listener = {
  port: number;
  /** Until this is called, requests wait for a while and then get a 503. */
  open(app: App): void;
  /** Says in that 503 how far an upgrade has got. */
  showProgress(progress: string): void;
  /** Lets the requests in flight finish. New ones get a 503, which clients wait out. */
  drain(): Promise<void>;
  close(): Promise<void>;
};

/** Less than the 10 seconds that the Python SDK waits for an answer. */
const START_MS = 8000;
const DRAIN_MS = 20_000;
const NO_IPV6 = new Set(["EADDRNOTAVAIL", "EAFNOSUPPORT"]);
const SECURITY_HEADERS = new Map([
  ["x-content-type-options", "nosniff"],
  ["x-frame-options", "DENY"],
  ["cross-origin-resource-policy", "same-origin"],
  ["referrer-policy", "same-origin"],
]);

const SERVER_OPTIONS = {
  // A client may reuse a connection just as the server times it out, and then loses that request.
  // So idle connections are the client's to close, and TCP probes find the dead ones.
  keepAliveTimeout: 0,
  keepAlive: true,
  keepAliveInitialDelay: 60_000,
  // Filters travel in the URL.
  maxHeaderSize: 256 * 1024,
};

const unavailable = (state: string) =>
  new UserError(503, `Steelyard is ${state}. Try again in a moment.`);

/** Most clients read no answer until they have sent all, so a body left half read would hang them. */
function discardBody(request: IncomingMessage): void {
  if (!request.readableEnded)
    request.removeAllListeners("data").removeAllListeners("readable").resume();
}

/** Puts the access guard in front of every page, action and route. */
export async function listen(host: string, port: number, startMs = START_MS): Promise<Listener> {
  let opened: App | undefined;
  let open: Listener["open"] = () => {};
  const app = new Promise<App>((resolve) => {
    open = resolve;
  });
  const inFlight = new Set<ServerResponse>();
  let closing = false;
  let state = "starting";

  async function respond(request: IncomingMessage, response: ServerResponse) {
    inFlight.add(response.once("close", () => inFlight.delete(response)));
    response.once("finish", () => discardBody(request));
    request.url = datasetsApiUrl(request.url ?? "", request.headers);
    observe(request, response);
    response.setHeaders(SECURITY_HEADERS);
    try {
      if (closing) {
        response.shouldKeepAlive = false;
        throw unavailable("stopping");
      }
      const ready = opened ?? (await Promise.race([app, sleep(startMs, null, { ref: false })]));
      if (!ready) throw unavailable(state);
      const visit = await admit(request, response);
      if (!visit) return;
      await during(visit, () => asRequest(() => ready.handle(request, response)));
    } catch (error) {
      const { status, message } = describeFailure(error);
      if (response.headersSent) response.destroy();
      else sendError(response, status, message);
    }
  }

  async function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer) {
    socket.on("error", () => socket.destroy());
    const access = await authorize(request).catch(() => undefined);
    if (!access || access.denial) socket.destroy();
    else (await app).upgrade?.(request, socket, head);
  }

  const servers = await bind(host, port, () => createServer(SERVER_OPTIONS, respond));
  return {
    port: portOf(servers[0]),
    open(ready) {
      // Without this listener, a client that offers HTTP/2 by upgrade is served over HTTP/1.1.
      if (ready.upgrade) for (const server of servers) server.on("upgrade", upgrade);
      opened = ready;
      open(ready);
    },
    showProgress(progress) {
      state = `upgrading its database. ${progress}`;
    },
    async drain() {
      closing = true;
      for (const response of inFlight) response.shouldKeepAlive = false;
      for (let waited = 0; inFlight.size > 0 && waited < DRAIN_MS; waited += 20) {
        await sleep(20);
      }
      for (const response of inFlight) response.destroy();
    },
    async close() {
      for (const server of servers) server.close().closeAllConnections();
    },
  };
}

const portOf = (server: Server) => (server.address() as AddressInfo).port;

/** `localhost` gets both addresses, since clients differ in which one they try. */
async function bind(host: string, port: number, create: () => Server) {
  const main = create();
  try {
    await once(main.listen(port, host === "localhost" ? "127.0.0.1" : host), "listening");
    const servers: [Server, ...Server[]] = [main];
    if (host !== "localhost") return servers;
    const ipv6 = create();
    await once(ipv6.listen(portOf(main), "::1"), "listening").then(
      () => servers.push(ipv6),
      (error) => (NO_IPV6.has(error.code) ? undefined : Promise.reject(error)),
    );
    return servers;
  } catch (error) {
    main.close();
    const { code, message } = error as NodeJS.ErrnoException;
    throw new StartupError(
      code === "EADDRINUSE"
        ? `Port ${port} is in use. Stop the program that has it, or choose another --port.`
        : code === "EADDRNOTAVAIL"
          ? `This machine has no address ${host}. Choose another --host.`
          : `Cannot listen on port ${port}: ${message}`,
    );
  }
}
