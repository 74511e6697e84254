import { CopyButton } from "./copy-button";

export function CodeBlock({ code, copyLabel }: { code: string; copyLabel: string }) {
  return (
    <div className="relative rounded-lg border bg-subtle">
      <pre className="wrap-anywhere whitespace-pre-wrap py-3 pr-10 pl-3.5 font-mono text-xs leading-5">
        {code}
      </pre>
      <CopyButton text={code} label={copyLabel} className="absolute top-1.5 right-1.5" />
    </div>
  );
}
