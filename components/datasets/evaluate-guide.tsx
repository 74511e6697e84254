import { useState } from "react";
import { usePerson } from "@/components/access/person";
import { envSnippet } from "@/components/projects/snippets";
import { useHydrated } from "@/components/time/use-hydrated";
import { CodeBlock } from "@/components/ui/code-block";
import { Segmented } from "@/components/ui/segmented";
import { evaluateSnippets } from "./evaluate-snippets";

const LANGUAGES = [
  { value: "python", label: "Python" },
  { value: "typescript", label: "TypeScript" },
] as const;

export function EvaluateGuide({ datasetName }: { datasetName: string }) {
  const [language, setLanguage] = useState<(typeof LANGUAGES)[number]["value"]>("python");
  const origin = useHydrated() ? window.location.origin : "";
  const { member } = usePerson();
  return (
    <div className="flex flex-col gap-3">
      <p className="font-medium">Point the SDK here</p>
      <CodeBlock
        code={envSnippet(origin, undefined, member && "YOUR_KEY")}
        copyLabel="Copy variables"
      />
      {member && (
        <p className="text-muted-foreground text-xs">
          Replace YOUR_KEY with an API key that may read and write all projects.
        </p>
      )}
      <div className="mt-2 flex flex-wrap items-center justify-between gap-2">
        <p className="font-medium">Run your application on every example</p>
        <Segmented label="Language" options={LANGUAGES} value={language} onChange={setLanguage} />
      </div>
      <CodeBlock code={evaluateSnippets(origin, datasetName)[language]} copyLabel="Copy code" />
    </div>
  );
}
