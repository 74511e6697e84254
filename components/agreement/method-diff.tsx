import { useMemo } from "react";
import { Shift } from "@/components/composites/preview-figures";
import { useConnections } from "@/components/evaluators/judge/use-connections";
import { DiffView } from "@/components/ui/diff-view";
import { diffLines } from "@/lib/base/diff-lines";
import type { Connection } from "@/lib/features/evaluators/judge/schema";
import type { Method } from "@/lib/features/evaluators/schema";
import type { Output } from "@/lib/query/scores/output";

function describeOutput(output: Output): string {
  if (output.type === "boolean") return "true or false";
  if (output.type === "range") return `${output.min} to ${output.max}`;
  return output.categories
    .map(({ label, score }) => (score === null ? label : `${label} = ${score}`))
    .join(", ");
}

function settingsOf(
  method: Method | undefined,
  connections?: Connection[],
): Record<string, string> {
  if (!method) return {};
  if (method.type === "code") {
    return { Language: method.language === "python" ? "Python" : "JavaScript" };
  }
  const { connectionId, variables, examples } = method;
  return {
    Connection: connections?.find(({ id }) => id === connectionId)?.name ?? connectionId,
    Model: method.model,
    "Feedback key": method.key,
    Score: describeOutput(method.output),
    Variables:
      variables
        .filter(({ name, path }) => name !== path)
        .map(({ name, path }) => `${name} = ${path}`)
        .join(", ") || "none",
    Examples:
      examples.length > 0
        ? `${examples.length} (${examples.map((id) => `…${id.slice(-4)}`).join(", ")})`
        : "none",
    Temperature: `${method.temperature}`,
    "Output limit": `${method.maxTokens}`,
    "Calls a day": `${method.dailyCap ?? "no cap"}`,
    "Calls at once": `${method.concurrency}`,
    "Timeout in seconds": `${method.timeoutSeconds}`,
  };
}

const textOf = (method: Method) => (method.type === "code" ? method.code : method.prompt);

function TextDiff({ before, after }: { before: string; after: string }) {
  return <DiffView lines={useMemo(() => diffLines(before, after), [before, after])} />;
}

/** What a version changed. The first is shown whole. */
export function MethodDiff({ before, after }: { before?: Method; after: Method }) {
  const connections = useConnections(after.type === "judge").data;
  const [was, is] = [settingsOf(before, connections), settingsOf(after, connections)];
  const changed = Object.keys(is).filter((name) => is[name] !== was[name]);
  return (
    <>
      <dl className="grid grid-cols-[9rem_minmax(0,1fr)] gap-x-4 gap-y-1 px-3.5 pb-3 empty:hidden">
        {changed.map((name) => (
          <div key={name} className="contents">
            <dt className="text-muted-foreground">{name}</dt>
            <dd className="wrap-anywhere font-medium">
              <Shift before={was[name] ?? is[name]} after={is[name]} />
            </dd>
          </div>
        ))}
      </dl>
      {(!before || textOf(before) !== textOf(after)) && (
        <TextDiff before={textOf(before ?? after)} after={textOf(after)} />
      )}
    </>
  );
}
