"use client";

import Link from "next/link";
import { type ReactNode, useEffect, useState } from "react";
import { usePerson } from "@/components/access/person";
import { CodeBlock } from "@/components/ui/code-block";
import { Segmented } from "@/components/ui/segmented";
import { codeSnippets, envSnippet, otelEnvSnippet } from "./snippets";

const LANGUAGES = [
  { value: "python", label: "Python" },
  { value: "typescript", label: "TypeScript" },
  { value: "otel", label: "OpenTelemetry" },
] as const;

export function SetupGuide({ projectName = "my-app" }: { projectName?: string }) {
  const [language, setLanguage] = useState<(typeof LANGUAGES)[number]["value"]>("python");
  const [origin, setOrigin] = useState("");
  useEffect(() => setOrigin(window.location.origin), []);
  const { member, role } = usePerson();
  const isOtel = language === "otel";
  return (
    <ol className="flex w-full flex-col gap-6 text-left">
      <Step
        number={1}
        title="Point your application here"
        text={`An application that ${isOtel ? "exports OpenTelemetry traces" : "uses LangChain or a LangSmith SDK"} needs nothing else.`}
      >
        <CodeBlock
          code={(isOtel ? otelEnvSnippet : envSnippet)(origin, projectName, member && "YOUR_KEY")}
          copyLabel="Copy variables"
        />
        {member && (
          <p className="text-muted-foreground text-xs">
            Replace YOUR_KEY with an API key
            {role === "admin" ? (
              <>
                {" from "}
                <Link href="/settings/keys" className="text-accent underline">
                  Settings
                </Link>
                .
              </>
            ) : (
              ", which an admin can make for you."
            )}
          </p>
        )}
      </Step>
      <Step
        number={2}
        title="Send a trace and score it"
        text="It appears here within seconds."
        aside={
          <Segmented
            size="sm"
            label="Language"
            options={LANGUAGES}
            value={language}
            onChange={setLanguage}
          />
        }
      >
        <CodeBlock code={codeSnippets(origin)[language]} copyLabel="Copy code" />
      </Step>
    </ol>
  );
}

interface StepProps {
  number: number;
  title: string;
  text: string;
  aside?: ReactNode;
  children: ReactNode;
}

function Step({ number, title, text, aside, children }: StepProps) {
  return (
    <li className="flex flex-col gap-2.5">
      <div className="flex items-start gap-2.5">
        <span className="flex size-5 shrink-0 items-center justify-center rounded-full bg-accent-soft font-semibold text-2xs text-accent">
          {number}
        </span>
        <div className="flex-1">
          <p className="font-medium">{title}</p>
          <p className="text-muted-foreground text-xs">{text}</p>
        </div>
        {aside}
      </div>
      {children}
    </li>
  );
}
