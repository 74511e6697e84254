import { pino } from "pino";

export const log = pino({
  level: process.env.STEELYARD_LOG_LEVEL ?? "info",
  base: undefined,
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
});
