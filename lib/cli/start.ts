import { publicOrigin } from "@/lib/server/origin";
import { type ServerOptions, serve } from "@/lib/server/serve";
import { enterPackage } from "./package-root";

export async function start(options: ServerOptions): Promise<void> {
  enterPackage();
  const stopped = new Promise<void>((stop) => {
    // npm passes on the signal that the terminal already sent, so a second one means nothing.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop());
  });
  await serve(options, stopped, () => console.log(welcome(options)));
  console.log("Steelyard has stopped.");
}

function welcome({ databaseUrl, dataDir }: ServerOptions): string {
  return `
  Steelyard is ready at ${publicOrigin()}
  Data is kept in ${databaseUrl ? "your PostgreSQL database" : dataDir}

  To send traces, set these in your app:

    export LANGSMITH_TRACING=true
    export LANGSMITH_ENDPOINT=${publicOrigin()}/api/v1
    export LANGSMITH_API_KEY=steelyard
    export LANGSMITH_PROJECT=my-app

  Press Ctrl-C to stop.
`;
}
