/** Call it inside a query function: on the server it would give the server's zone. */
export const viewerTimezone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
