"use client";

import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import { type ButtonProps, IconButton } from "./button";

interface CopyButtonProps extends ButtonProps {
  text: string;
  label?: string;
}

/** Children, if any, follow the icon. */
export function CopyButton({ text, label = "Copy", children, ...props }: CopyButtonProps) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      toast.error("The browser did not allow copying.");
    }
  }

  return (
    <IconButton size="sm" label={copied ? "Copied" : label} onClick={copy} {...props}>
      {copied ? <Check className="text-success" /> : <Copy />}
      {children}
    </IconButton>
  );
}

/** The pill after a page's title. */
export function CopyIdButton({ id, label }: { id: string; label: string }) {
  return (
    <CopyButton
      text={id}
      label={label}
      className="h-6 w-auto gap-1 rounded-full bg-muted px-2 text-2xs [&>svg]:size-3"
    >
      ID
    </CopyButton>
  );
}
