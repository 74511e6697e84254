import { log } from "@/lib/log";

/** Trouble with the database as a whole, as opposed to one statement. */
const OUTAGES = [
  {
    sign: /No space left on device|ENOSPC|Disk quota exceeded|\b53100\b/,
    message: "The disk is full. Writes resume once there is room",
  },
  {
    sign: new RegExp(
      [
        "Can't reach database server|DatabaseNotReachable|ConnectionClosed|closed the connection",
        "Connection terminated|is not queryable|\\.s\\.PGSQL|ECONNREFUSED|ECONNRESET|EPIPE",
        "terminating connection|the database system is",
      ].join("|"),
    ),
    message: "The database is not reachable. Requests resume once it is back",
  },
  {
    sign: /timeout exceeded when trying to connect|Unable to start a transaction|too many clients/,
    message: "The database is too busy to take more work",
  },
];

const QUIET_MS = 5000;
const lastLogged = new Map<string, number>();

/** If `error` comes from an outage, says which. Each is logged at most once in five seconds. */
export function reportOutage(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const text = `${(error as NodeJS.ErrnoException).code} ${error.message}`;
  const message = OUTAGES.find(({ sign }) => sign.test(text))?.message;
  if (message && Date.now() - (lastLogged.get(message) ?? 0) > QUIET_MS) {
    lastLogged.set(message, Date.now());
    log.error({ reason: error.message.trim().split("\n").at(-1) }, message);
  }
  return message;
}
