"use client";

import { javascript } from "@codemirror/lang-javascript";
import CodeMirror, { EditorView, Prec } from "@uiw/react-codemirror";
import { useTheme } from "next-themes";
import { useMemo } from "react";

const LOOK = Prec.highest(
  EditorView.theme({
    "&": { background: "var(--color-surface)", fontSize: "12px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px" },
    ".cm-content": { padding: "8px 0", minHeight: "16rem" },
    ".cm-gutters": {
      background: "var(--color-subtle)",
      color: "var(--color-muted-foreground)",
      borderRight: "1px solid var(--color-border)",
    },
    ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 12px" },
    ".cm-line": { padding: "0 10px" },
  }),
);

// Escape belongs to the panel, so nothing here may open a pop-up.
const SETUP = {
  autocompletion: false,
  searchKeymap: false,
  foldGutter: false,
  highlightActiveLine: false,
  highlightActiveLineGutter: false,
};

interface CodeEditorProps {
  value: string;
  onChange: (code: string) => void;
  isInvalid: boolean;
  describedBy: string;
}

export function CodeEditor({ value, onChange, isInvalid, describedBy }: CodeEditorProps) {
  const { resolvedTheme } = useTheme();
  const extensions = useMemo(
    () => [
      javascript(),
      LOOK,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": "Code",
        "aria-invalid": String(isInvalid),
        "aria-describedby": describedBy,
      }),
    ],
    [isInvalid, describedBy],
  );
  return (
    <CodeMirror
      value={value}
      onChange={onChange}
      theme={resolvedTheme === "dark" ? "dark" : "light"}
      extensions={extensions}
      basicSetup={SETUP}
      indentWithTab={false}
    />
  );
}
