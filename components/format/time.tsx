"use client";

import { useEffect, useState } from "react";
import { formatAgo, formatFullTime, formatTime } from "./times";

interface TimeProps {
  value: string;
  className?: string;
}

/** The date and time in the viewer's zone, in full on hover. */
export function Time({ value, className, children }: TimeProps & { children?: string }) {
  return (
    <time dateTime={value} title={formatFullTime(value)} className={className}>
      {children ?? formatTime(value)}
    </time>
  );
}

/** "5 minutes ago", kept current. */
export function TimeAgo(props: TimeProps) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 20_000);
    return () => clearInterval(timer);
  }, []);
  return <Time {...props}>{formatAgo(props.value, now)}</Time>;
}
