import { destination, pino } from "pino";

// A log on a full disk must not end the server. Lines wait, up to a megabyte, until there is room.
const output = destination({ sync: true, maxLength: 1024 * 1024 }).on("error", () => {});

export const log = pino(
  {
    level: process.env.STEELYARD_LOG_LEVEL ?? "info",
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  },
  output,
);
