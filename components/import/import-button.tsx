"use client";

import { Upload } from "lucide-react";
import dynamic from "next/dynamic";
import { parseAsBoolean, useQueryState } from "nuqs";
import { useCan } from "@/components/access/person";
import { Button, type ButtonProps } from "@/components/ui/button";

const ImportSheet = dynamic(() => import("./import-sheet").then((module) => module.ImportSheet), {
  ssr: false,
});

const useImporting = () => useQueryState("import", parseAsBoolean.withDefault(false));

/** Opens the page's `ImportPanel`. */
export function ImportButton({ children = "Import", ...props }: ButtonProps) {
  const [, setOpen] = useImporting();
  return (
    <Button needs="editor" onClick={() => setOpen(true)} {...props}>
      <Upload /> {children}
    </Button>
  );
}

/** Apart from its button, because the empty state that holds one goes when the first rows arrive. */
export function ImportPanel({ projectName }: { projectName?: string }) {
  const [open, setOpen] = useImporting();
  return (
    useCan("editor") &&
    open && <ImportSheet projectName={projectName} onClose={() => setOpen(false)} />
  );
}
