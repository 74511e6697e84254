import { format, formatDistanceStrict, isThisYear } from "date-fns";

/** These use the viewer's zone, so they belong in the browser. */
type Instant = string | number | Date;

export const formatDay = (time: Instant) =>
  format(time, isThisYear(time) ? "MMM d" : "MMM d, yyyy");

export const formatTime = (time: Instant) => `${formatDay(time)}, ${format(time, "HH:mm:ss")}`;

export const formatFullTime = (time: Instant) => format(time, "EEE, MMM d, yyyy, HH:mm:ss.SSS O");

export const formatAgo = (time: Instant, now: number) =>
  Math.abs(now - new Date(time).getTime()) < 60_000
    ? "just now"
    : formatDistanceStrict(time, now, { addSuffix: true });
