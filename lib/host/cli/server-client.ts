import { Command } from "commander";
import { isUserError, UserError } from "@/lib/base/errors";
import { StartupError } from "@/lib/base/startup-error";
import { readOptions } from "./options";

export type ServerFlags = { url?: string; port?: string };

const NEEDS_KEY =
  "The server refused this. Set STEELYARD_API_KEY to a key that may read and write all projects.";

/** A command that works through the running server. */
export const serverCommand = (name: string) =>
  new Command(name)
    .option("--url <url>", "the server (default: http://localhost:3000)")
    .option("--port <number>", "the server's port on this machine");

export function originOf({ url, port }: ServerFlags): string {
  if (url === undefined)
    return `http://localhost:${readOptions(port ? { port } : {}, process.env).port}`;
  if (/^https?:\/\//.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new StartupError("--url must be an address such as http://localhost:3000.");
}

/** A file's text must not steer the terminal. */
export const printable = (text: string) => text.replace(/\p{Cc}/gu, " ");

/** The process exits right after, which would cut off what a pipe has not yet taken. */
export const print = (text: string) =>
  new Promise<unknown>((done) => process.stdout.write(text, done));

/** Words a failed call for the terminal, where options are flags. */
export function explainFailure(origin: string, error: unknown): never {
  if (!isUserError(error)) {
    throw new StartupError(
      `No Steelyard answers at ${origin}. Start it with "steelyard" in another terminal, or name its address with --url.`,
    );
  }
  if ([401, 403].includes(error.status)) throw new StartupError(NEEDS_KEY);
  throw new StartupError(withFlags(printable(error.message)));
}

export const withFlags = (message: string) =>
  message
    .replace("Set force to true", "Add --force")
    .replace(/(?<=\b[Ss]et )(decimal|dates|header|encoding|totals|renamed|earlier)\b/g, "--$1");

/** Follows no redirect, which would take the key elsewhere. */
export function fetchServer(url: string, init: RequestInit & { headers?: Record<string, string> }) {
  const apiKey = process.env.STEELYARD_API_KEY;
  const headers = { ...init.headers, ...(apiKey && { "x-api-key": apiKey }) };
  return fetch(url, { ...init, headers, redirect: "error" });
}

export async function callServer<Reply>(origin: string, method: string, path: string) {
  try {
    const response = await fetchServer(origin + path, { method });
    const reply = await response.json();
    if (!response.ok) throw new UserError(response.status, String(reply.detail));
    return reply as Reply;
  } catch (error) {
    return explainFailure(origin, error);
  }
}
